"""Bringing points in through the dialog."""


def upload(tab, content):
    content = content.encode() if isinstance(content, str) else content
    file = {"name": "file", "mimeType": "text/plain", "buffer": content}
    tab.page.get_by_role("dialog").get_by_text("Bring a table").wait_for()
    tab.page.get_by_role("dialog").locator("input[type=file]").first.set_input_files(file)
    return tab


def paste(tab, text):
    tab.page.get_by_role("tab", name="Paste").click()
    tab.page.get_by_role("dialog").get_by_role("textbox").fill(text)
    return tab.press("Read the text")


def use(tab, count):
    with tab.changing():
        tab.page.get_by_role("button", name=f"Use these {count:,} points").click()
    return tab.scene
