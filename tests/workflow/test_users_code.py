"""What counts as a change to a user's tagger."""

from slotgauge._code_hashes import users_code_hash


def test_a_users_code_counts_with_what_it_imports_and_the_files_that_it_names(tmp_path, file):
    hashes = []
    for number, (lexicon, names) in enumerate(
        [("x = 1", "a"), ("x = 1  # one", "a"), ("x = 2", "a"), ("x = 2", "b")]
    ):
        file("import lexicon\n", f"{number}/mine.py"), file(names, f"{number}/names.txt")
        file(f"{lexicon}\nFILE = 'names.txt'\n", f"{number}/lexicon.py")
        hashes.append(users_code_hash("mine", str(tmp_path / str(number))))
    assert hashes[0] == hashes[1]
    assert len(set(hashes)) == 3


def test_an_installed_package_is_hashed_though_a_plain_folder_has_its_name(
    tmp_path, file, monkeypatch
):
    hashes = []
    for number in range(2):
        module = file(
            f"x = {number}\nfrom ..beyond import y", f"{number}/mytag/src/mytag/__init__.py"
        )
        monkeypatch.syspath_prepend(module.parent.parent)
        hashes.append(users_code_hash("mytag", str(tmp_path / str(number))))
    assert hashes[0] != hashes[1]
