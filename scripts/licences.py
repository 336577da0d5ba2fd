"""The licences of all that others wrote in the binary and its bundled plugins."""
import collections
import json
import pathlib
import re
import subprocess

ROOT = pathlib.Path(__file__).resolve().parent.parent
KEPT = ROOT / "packaging/licences"
FONTS = ROOT / "host/desktop/screens/fonts"
WASM = "wasm32-unknown-unknown"

NAMED = re.compile(r"(^|/)\.?((un)?licen[cs]e|copying|copyright|notice)", re.IGNORECASE)
NOT_BUILT = {".github", "assets", "benches", "examples", "test_data", "tests"}
# Slint offers these too, and Footlight takes its royalty-free licence.
DECLINED = {"GPL-3.0-only.txt", "LicenseRef-Slint-Software-3.0.md"}

# For a crate that is published without its licence.
STANDARD = {"Apache-2.0": ROOT / "LICENSE-APACHE"} | {
    name: KEPT / f"{name}.txt" for name in ["BSL-1.0", "LLVM-exception", "MIT"]}

# For one whose licence is that of the work that it carries.
CARRIED = {"lucide-icons": KEPT / "Lucide.txt"}

BESIDES_CRATES = {
    "The Literata typeface: OFL-1.1": FONTS / "Literata-OFL.txt",
    "The Source Sans 3 typeface: OFL-1.1": FONTS / "SourceSans3-OFL.txt",
    "The Lucide icons: ISC AND MIT": KEPT / "Lucide.txt",
    "Rust's standard library: MIT OR Apache-2.0, by The Rust Project Developers": STANDARD["Apache-2.0"],
    "The tiktoken vocabularies: MIT, Copyright (c) 2022 OpenAI, Shantanu Jain": STANDARD["MIT"],
}

PREFACE = """\
Third-party licences in Footlight

Each text follows the works that it covers. Each crate's source, unchanged, is at
https://crates.io/crates/NAME/VERSION. A crate that is published without its licence
is listed with its authors, above the standard text.

Slint is used under its Royalty-free License 2.0. The dictionary and grammar models are
part of the harper crates, and the lists of common words are part of stop-words.
SQLite is in the public domain.
"""


def output(*command):
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def linked(members, target):
    """`cargo metadata` alone would count the features that only tests turn on."""
    tree = output("cargo", "tree", "--locked", "--edges=normal", "--prefix=none", f"--target={target}",
                  *(f"--package={member}" for member in members))
    return set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))


def crates():
    host = output("rustc", "--print", "host-tuple").strip()
    packages = json.loads(output("cargo", "metadata", "--locked", "--format-version=1",
                                 f"--filter-platform={host}", f"--filter-platform={WASM}"))["packages"]
    manifests = [*ROOT.glob("plugins/*/plugin.yaml"), *ROOT.glob("worlds/*/plugins/*/plugin.yaml")]
    plugins = [package["name"] for package in packages if folder(package) / "plugin.yaml" in manifests]
    used = linked(["footlight"], host) | linked(plugins, WASM)
    return [package for package in packages if package["source"] and (package["name"], package["version"]) in used]


def folder(package):
    return pathlib.Path(package["manifest_path"]).parent


def own_files(package):
    """Those of the C libraries and data that a crate carries are among them."""
    for file in sorted(folder(package).rglob("*")):
        within = file.relative_to(folder(package))
        if (NAMED.search(within.as_posix()) and file.is_file() and file.suffix != ".rs"
                and file.name not in DECLINED and NOT_BUILT.isdisjoint(within.parts)):
            yield file


def standard_files(package):
    if package["name"] in CARRIED:
        return [CARRIED[package["name"]]]
    for choice in re.split(r" OR |/", package["license"] or ""):
        names = re.split(r" AND | WITH ", choice.strip())
        if all(name in STANDARD for name in names):
            return [STANDARD[name] for name in names]
    raise SystemExit(f"{package['name']} has no licence file. Add the text of {package['license']} to {KEPT}, "
                     "and its name to STANDARD in scripts/licences.py.")


def works():
    yield from BESIDES_CRATES.items()
    for package in crates():
        work = f"{package['name']} {package['version']}: {package['license'] or 'see below'}"
        files = list(own_files(package))
        if not files:
            files = standard_files(package)
            work += f", by {', '.join(package['authors']) or 'its contributors'}"
        yield from ((work, file) for file in files)


def third_party():
    """One document, which has each distinct text once."""
    texts, covered = {}, collections.defaultdict(dict)
    for work, file in works():
        text = file.read_text(encoding="utf-8", errors="replace").strip("\n")
        words = " ".join(text.split())
        texts.setdefault(words, text)
        covered[words][work] = None
    sections = ["\n".join(["=" * 80, *covered[words], "-" * 80, text, ""]) for words, text in texts.items()]
    return "\n".join([PREFACE, *sections])
