import os

from slotgauge import _outlines
from slotgauge._outlines import kept_outline, outline

MODULE = '"""About."""\nimport a.b\nfrom . import c\nfrom ..d import e\nNAME = "f.txt"  # why\n'


def test_an_outline_has_the_imports_and_strings_but_no_docstring(file):
    found = outline(file(MODULE, "module.py"))
    assert (found.imported, found.strings) == (["a.b", ".c", "..d.e"], ["f.txt"])


def test_a_kept_outline_is_used_without_parsing(file, monkeypatch):
    module = file(MODULE, "module.py")
    first = kept_outline(module)
    monkeypatch.delattr(_outlines, "outline")
    assert kept_outline(module) == first


def test_an_edit_of_the_same_size_and_date_is_seen(file):
    module = file(MODULE, "module.py")
    before, stat = kept_outline(module), module.stat()
    module.write_text(MODULE.replace("f.txt", "g.txt"))
    os.utime(module, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert kept_outline(module) == outline(module) != before


def test_an_outline_that_is_damaged_or_cannot_be_kept_is_made_again(file):
    module = file(MODULE, "a/module.py")
    kept_outline(module)
    next((module.parent / "__pycache__").iterdir()).write_text("{")
    file("no folder", "b/__pycache__")
    assert kept_outline(module) == kept_outline(file(MODULE, "b/module.py")) == outline(module)
