"""The parts that pictures are made of. Nothing here knows of Streamlit."""
