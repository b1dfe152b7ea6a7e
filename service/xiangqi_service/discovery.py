"""Finds the modules of a package, so that adding a command or a benchmark is adding a file."""

import pkgutil
from types import ModuleType


def module_names(package: ModuleType) -> list[str]:
    """The package's public modules, sorted."""
    return sorted(module.name for module in pkgutil.iter_modules(package.__path__) if not module.name.startswith("_"))
