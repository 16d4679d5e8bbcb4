"""The Streamlit component that captures gestures and draws pictures."""
