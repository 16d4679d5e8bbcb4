"""The Streamlit furniture around the canvas, which every page shares."""
