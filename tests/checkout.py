"""The source folders, put together as the one package that they are installed as."""

import shutil
import sysconfig
import tomllib
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

ROOT = Path(__file__).parent.parent
INSTALLED = Path(sysconfig.get_path("platlib"))
PATTERNS = "*.py", "*.txt"  # modules, and the stored grids


def sources():
    """Each module's source file, by its path in an installation."""
    folders = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["package-dir"]
    return {
        Path(*package.split("."), source.relative_to(ROOT / folder)): source
        for package, folder in folders.items()
        for pattern in PATTERNS
        for source in (ROOT / folder).rglob(pattern)
    }


def stale_modules():
    """Those that were changed, added or deleted since the package was installed."""
    files = (file for pattern in PATTERNS for file in INSTALLED.glob(f"treadlight/**/{pattern}"))
    installed = {file.relative_to(INSTALLED): file.read_bytes() for file in files}
    current = {module: source.read_bytes() for module, source in sources().items()}
    return sorted({module for module, _ in installed.items() ^ current.items()})


def assemble(folder, compiled=True):
    """Copy the package into a folder, with the installed extensions too if none of their sources has changed."""
    for module, source in sources().items():
        (folder / module).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, folder / module)
    suffix = EXTENSION_SUFFIXES[0]
    extensions = [file.relative_to(INSTALLED) for file in INSTALLED.glob(f"treadlight/**/*{suffix}")]
    if compiled and not any(module.with_suffix(suffix) in extensions for module in stale_modules()):
        for extension in extensions:
            shutil.copy(INSTALLED / extension, folder / extension)
    return folder / "treadlight"
