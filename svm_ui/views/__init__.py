"""A module for each page, with a function for each of its steps, which draws that step's picture."""

import importlib
import pkgutil

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")
