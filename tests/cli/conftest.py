import json

import pytest

from desktop_app.cli.app import main


@pytest.fixture
def run(capsys):
    def run(*arguments, code=0):
        with pytest.raises(SystemExit) as stop:
            main(list(arguments))
        out, err = capsys.readouterr()
        assert stop.value.code == code, err
        return err if code else json.loads(out) if "--json" in arguments else out

    return run


@pytest.fixture
def file(tmp_path):
    def file(data):
        path = tmp_path / "fight.json"
        path.write_text(json.dumps(data))
        return str(path)

    return file
