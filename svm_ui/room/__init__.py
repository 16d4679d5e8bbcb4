"""Asking the room: a lecturer's question, the answers from phones, and what each side is shown."""
