"""The sample game shows what its closing words and the README say that it does."""

import json
import re
from pathlib import Path

from tests.table import command


def test_the_demo_shows_a_whole_game_and_replaces_only_itself(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PBM_GAME", raising=False)
    result = command("demo")
    assert (result.exit_code, "AFFAIRS OF HONOUR" in result.stdout) == (0, True)
    assert Path(next(w for w in result.stdout.split() if w.endswith(".html"))).is_file()
    assert Path("demo/gazettes/index.html").is_file()
    months = [
        json.loads(command("--game", "demo", "results", f"1625-0{n}", "--json").stdout)
        for n in range(4, 9)
    ]
    duels = [duel for month in months for duel in month["duels"]]
    assert {duel["kind"] for duel in duels} == {"arranged", "on the spot"}
    assert any(duel.get("shots") for duel in duels)
    mistress, office, mention, rescue, tournament, duel = (
        " ".join(command(*words.split()).stdout.split())
        for words in re.findall(r"pbm (--game demo explain .*?) +#", result.stdout)
    )
    assert "+12 SP. Mentioned in dispatches." in mention
    assert "Perrine left you for Jules Tourmaline" in mistress
    assert "The King granted you the office of Master of the Revels" in office
    july = Path("demo/gazettes/1625-07.txt").read_text(encoding="utf-8")
    assert "refused to Armand de Montclair" in " ".join(july.split())
    august = " ".join(Path("demo/gazettes/1625-08.txt").read_text(encoding="utf-8").split())
    assert re.search(r"Sansouci [^.]*Grandpré[^.]* in July", august)  # The comrade whom he saved.
    assert "You saw Étienne Grandpré fall, and went back for him" in rescue
    assert months[3]["characters"]["EG"]["location"] == "Paris"
    assert "You are the champion, in a field of 8" in tournament
    assert len(months[4]["tournament"]["bouts"]) == 7
    won = int(re.search(r"\+(\d+) SP. You beat ", duel)[1])
    needed, had = re.search(r"You rise to .*? needed (\d+) SP, and had (\d+)", duel).groups()
    assert int(had) - won < int(needed) <= int(had)
    Path("demo/.demo").unlink()
    assert "not empty" in command("demo").stderr
    assert Path("demo/game.db").exists()
