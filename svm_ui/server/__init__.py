"""Our routes beside Streamlit's, and the command that starts the server."""
