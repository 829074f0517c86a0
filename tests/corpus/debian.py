"""Source packages of Debian. packages/LANGUAGE/NAME.sh says how to build and run the suite of each."""

import os
import subprocess
import tempfile
import threading
from pathlib import Path

from subject import CorpusError, Subject

RECIPES = Path(__file__).parent / "packages"
apt_lock = threading.Lock()


def names(source: str, work: Path) -> list[str]:
    return sorted(f"{recipe.parent.name}/{recipe.stem}" for recipe in RECIPES.glob("*/*.sh"))


def apt_get(arguments: list[str], folder: Path) -> str:
    done = subprocess.run(["apt-get", "-q", *arguments], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise CorpusError(f"apt-get {arguments[-1]} failed:\n{done.stderr.strip()}")
    return done.stdout


def private_apt(work: Path) -> list[str]:
    """Options that give apt the sources of the system's Debian archives, and leave its own lists alone."""
    folder = work / "apt"
    options = [f"-oDir::Etc::SourceList={folder}/sources.list", "-oDir::Etc::SourceParts=-",
               f"-oDir::State::Lists={folder}/lists", f"-oDir::Cache={folder}/cache"]
    if not (folder / "updated").exists():
        (folder / "lists/partial").mkdir(parents=True, exist_ok=True)
        (folder / "cache").mkdir(exist_ok=True)
        entries = apt_get(["indextargets", "--format", "deb-src $(REPO_URI) $(RELEASE) main", "Identifier: Packages",
                           "Label: Debian", "Component: main"], work)
        if not entries.strip():
            raise CorpusError("apt knows no Debian archive: run apt-get update")
        (folder / "sources.list").write_text("\n".join(sorted(set(entries.splitlines()))) + "\n")
        apt_get([*options, "--error-on=any", "update"], work)
        (folder / "updated").touch()
    return options


def fetch(package: str, work: Path) -> Path:
    root = work / "packages" / package
    with apt_lock:
        if not root.exists():
            root.parent.mkdir(exist_ok=True)
            with tempfile.TemporaryDirectory(dir=work) as folder:
                apt_get([*private_apt(work), "source", "--only-source", package], Path(folder))
                os.rename(next(path for path in Path(folder).iterdir() if path.is_dir()), root)
    return root


def subject(source: str, name: str, work: Path) -> Subject:
    language, package = name.split("/")
    recipe = (RECIPES / f"{name}.sh").read_text()
    # The Fortran suites print their results, and exit with 0 whatever those are.
    return Subject(f"{source}/{name}", fetch(package, work), language, f"{recipe}\nbuild", f"{recipe}\ncheck",
                   is_package=True, output_is_verdict=language == "fortran")
