"""SVM Lab: the pages, and the routes that keep the canvas live."""

import streamlit as st

from svm_ui.page.navigation import ICON, navigation
from svm_ui.server.routes import MIDDLEWARE, ROUTES, warmed_up


def main() -> None:
    st.set_page_config(page_icon=ICON, layout="wide")
    page = st.navigation(navigation(), position="top")
    st.set_page_config(page_title=f"{page.title} · SVM Lab")
    page.run()


app = st.App(main, routes=ROUTES, middleware=MIDDLEWARE, lifespan=warmed_up)

if __name__ == "__main__":
    main()
