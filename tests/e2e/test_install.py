"""The man pages and the completion. `.ci/installed` tests an installation itself."""


def test_man_pages_list_every_command(work):
    page = (work.build / "aicsim.1").read_text()
    assert '.SH "aicsim sweep"' in page and r"\-\-timing\-only" in page


def test_completion_offers_commands_options_and_chips(work):
    def complete(*words):
        script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            _aicsim; echo "${COMPREPLY[@]}" """
        source = work.root / "install" / "completion" / "aicsim"
        return work.command("bash", "-c", script, source, "aicsim", *words).stdout.split()

    assert complete("ch") == ["check", "chips"]
    assert complete("run", "mat") == ["matmul"]
    assert complete("run", "matmul", "--tim") == ["--timing-only"]
    assert complete("run", "matmul", "--chip", "kirin") == ["kirin-x90", "kirin-9030"]
    assert complete("run", "matmul", "--chip", "=", "95") == ["950pr"]
    work.write("a.npy", "")
    assert complete("run", "matmul", "--in", "a", "=") == ["a.npy"]
