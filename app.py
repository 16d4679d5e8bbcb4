"""SVM Lab: the pages, and the routes that keep the canvas live."""

import streamlit as st

from svm_ui.page.navigation import ICON, navigation
from svm_ui.server import command
from svm_ui.server.routes import MIDDLEWARE, ROUTES, running
from svm_ui.server.turns import page_turn


def main() -> None:
    with page_turn():
        st.set_page_config(page_icon=ICON, layout="wide")
        page = st.navigation(navigation(), position="top")
        st.set_page_config(page_title=f"{page.title} · SVM Lab")
        page.run()


app = st.App(main, routes=ROUTES, middleware=MIDDLEWARE, lifespan=running)

if __name__ == "__main__":
    if st.runtime.exists():  # a host that runs this file as the page
        main()
    else:  # python app.py
        command.main()
