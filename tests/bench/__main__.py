"""`make bench`: speed as ratios taken side by side. It exits 1 if any is over its bar.

`make bench ARGS=letters` measures only the costly letters, and prints each; `ARGS=society`, only
the month in society and at court; `ARGS=watch`, only `pbm run --watch`; `ARGS=idle`, only the
idle run.
"""

import compileall
import os
import pickle
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from functools import partial
from itertools import chain
from pathlib import Path

from pbm.house_rules import standard_rules
from pbm.office.order_book import order_book_of
from tests import costly, costly_parts, servers
from tests.bench import watching
from tests.table import GM, ORDERS, Table, day

LIBRARIES = "import imapclient, jinja2, parsimonious, sqlite_utils"
CHAPTERS = "[rules.society]\nenabled = true\n[rules.court]\nenabled = true"
MOST_KILOBYTES = 300  # In a player's gazette mail, as it travels.
FENCING = """\
Decline: under half, senior members of same regiment
Weapon: sabre, rapier
Routine: sabre v anything
Surrender: endurance < 25, UH and strength > 14
Initial: S-FS
Default: S-*-FS
X-L-X: parry and riposte
X-S-X: jump back-slash
action > 30: FS
Routine: rapier
Surrender: under half
Default: L-*-FL
X-S-X: jump back-lunge
"""
BOUT = "".join(
    f"[{side}]\nstrength = 11\nconstitution = 12\nexpertise = 11\nweapon = '{weapon}'\n"
    f"orders = '''\n{FENCING}'''\n"
    for side, weapon in (("a", "sabre"), ("b", "rapier"))
)
# Fetches the same letters and sends the same mail, and does nothing else.
CARRIER = f"""
import imapclient, pickle, smtplib, socket, ssl, sys
inbox, outbox, password, count, mails = pickle.load(open(sys.argv[1], "rb"))
trust = ssl.create_default_context(cafile=outbox["ca_file"])
with imapclient.IMAPClient(
    inbox["host"], inbox["port"], ssl=inbox["security"] == "tls", ssl_context=trust
) as imap:
    imap.login(inbox["user"], password)
    imap.select_folder(inbox["folder"], readonly=True)
    imap.fetch(imap.search()[-count:], ["INTERNALDATE", "BODY.PEEK[]"])
with smtplib.SMTP_SSL(outbox["host"], outbox["port"], context=trust) as smtp:
    smtp.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    smtp.login(outbox["user"], password)
    for recipient, raw in mails:
        smtp.sendmail("{ORDERS}", recipient, raw)
"""
# Linux carries a parent's peak memory over to its child, so a small one stands between.
METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def measure(*arguments, best_of=1):
    """Seconds and megabytes for one Python process."""
    command = [sys.executable, "-c", METER, sys.executable, *map(str, arguments)]
    seconds, peak = min(
        [*map(float, subprocess.check_output(command).split())] for _ in range(best_of)
    )
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def pbm(table, *words, best_of=1):
    return measure("-m", "pbm", *table.arguments(*words), best_of=best_of)


def man(n):
    return "M" + "".join("BCDFGHJKLN"[int(digit)] for digit in f"{n:03}")


def seat(folder, players, society=False, **servers):
    regiments = ("KM", "CG", "DG", "QOC", "PM", "RM", "", "")
    if society:  # Men choose their regiments there, and as before one in four has none.
        regiments = (*standard_rules().regiments, *[""] * 6)
    rows = [
        f"{man(n)},Jean {man(n).title()}eau,{man(n).lower()}@example.org,"
        f"secret-of-{man(n).lower()},{2 + n % 9},{regiments[n % len(regiments)]},"
        f"{9 + n % 5},{10 + n % 7},11,300"
        for n in range(players)
    ]
    header = "id,name,email,password,sl,regiment,strength,constitution,expertise,crowns"
    table = Table(folder, review="none", **servers)
    table.change_settings("hit_min = 1\nhit_max = 1", CHAPTERS if society else "")
    return table.begin("\n".join([header, *rows]))


def in_society(n):
    """He joins the best club that will have him, and spends three weeks in company."""
    sl = 2 + n % 9
    clubs = {9: "Hunter's", 7: "the Blue Gables", 5: "the Frog and Peach", 3: "Red Phillips"}
    club = next((f"Club: {name}\n" for level, name in clubs.items() if sl >= level), "")
    ladies = list(standard_rules().society.ladies)
    his_own = (
        f"Week 4: court {ladies[n // 10 % len(ladies)]}",
        "Volunteer: 2 months\nConduct: bold",
        "Week 4: join the Gascon Regiment, otherwise rest",
        "Buy: Subaltern",
        "Borrow: 100",
    )
    third = f"toady to {man(n - 1)}, otherwise rest" if n % 2 else "carouse and gamble"
    weeks = f"Week 1: practise sabre\nWeek 2: carouse\nWeek 3: {third}"
    return f"{club}Live: grandly\n{weeks}\n{his_own[n % 10] if n % 10 < 5 else ''}\n"


def at_court(n):
    """One in five petitions, and his neighbour backs him. One in three goes to the feast."""
    offices = [name for name, one in standard_rules().court.offices.items() if one.sl <= 2 + n % 9]
    orders = []
    if offices and n % 5 == 2:
        orders.append(f"Petition: {offices[n % len(offices)]}")
    if n % 5 == 3:
        orders.append(f"Back: {man(n - 1)}")
    if n % 3 == 0:
        orders.append("Week 1: attend")
    return "".join(f"{order}\n" for order in orders)


def rounds(table, players, month, fencing=FENCING, society=False):
    """Posts each round of letters, and yields when it is time to run."""
    table.now = day(10, month)
    for n in range(players):
        rival = man((n + month) % players if month % players else n + 1)
        challenge = f"Challenge: {rival}, week {1 + n % 4}, for a look\n" * (n % 5 == 0)
        weeks = "Week 1: practise sabre\nWeek 3: rest\n"
        if society:
            weeks = in_society(n) + at_court(n)
        table.write(man(n), challenge + weeks + fencing)
    table.now = day(21, month)
    yield
    with table.game() as game:
        numbers = [one.number for one in order_book_of(game).docket.challenges]
    for n in range(players):
        votes = (numbers[(n + step) % len(numbers)] for step in range(5))
        table.write(man(n), "".join(f"Vote: {number} for\n" for number in votes))
    table.now = day(26, month)
    yield


def month_by_mail(folder, players, society):
    """Seconds for pbm, seconds for the bare carrier, pbm's peak MB, and the largest mail's KB."""
    kind = "dovecot" if shutil.which("dovecot") else "pymap"
    with servers.authority() as ca, servers.imap(kind, ca) as imap, servers.smtp(ca) as smtp:
        table, ours, bare = seat(folder, players, society, inbox=imap.fresh(), outbox=smtp), [], 0
        ends = [
            {key: getattr(end.server, key) for key in end.server.__struct_fields__}
            for end in (table.inbox, smtp)
        ]
        for _ in rounds(table, players, 1, society=society):
            smtp.mails.clear()
            ours.append(pbm(table, "run"))
            mails = [(mail.recipient, mail.raw) for mail in smtp.mails]
            assert len(mails) >= 2 * players
            (folder / "job").write_bytes(pickle.dumps([*ends, servers.PASSWORD, players, mails]))
            bare += measure("-c", CARRIER, folder / "job", best_of=2)[0]
        results = table.json("results")
        assert len(results["duels"]) >= players // 7
        assert any(his["club"] for his in results["characters"].values()) == society
    largest = max(len(raw) for recipient, raw in mails if recipient != GM) / 1000
    return sum(seconds for seconds, _ in ours), bare, max(peak for _, peak in ours), largest


def repeatable_run(table):
    """Returns a function that makes the coming run again, and gives its seconds."""
    saved, unchanged = table.folder.with_name("saved"), shutil.ignore_patterns("mail", "backups")
    shutil.rmtree(saved, ignore_errors=True)
    shutil.copytree(table.folder, saved, ignore=unchanged)

    def again():
        shutil.rmtree(table.folder / "gazettes", ignore_errors=True)
        shutil.copytree(saved, table.folder, dirs_exist_ok=True)
        os.sync()
        return pbm(table, "run")[0]

    return again


def ten_years(folder, players=30):
    """Seconds for the 120th month and the first. Men yield at first blood, so that few die."""
    old, young = (seat(folder / age / "game", players) for age in ("old", "young"))
    fencing, totals = "Surrender: first blood\nDefault: L", [0, 0]
    for month in range(1, 120):
        for _ in rounds(old, players, month, fencing):
            old.pbm("run")
    for _ in zip(
        rounds(old, players, 120, fencing), rounds(young, players, 1, fencing), strict=True
    ):
        runs = repeatable_run(old), repeatable_run(young)
        times = zip(*([run() for run in runs] for _ in range(5)), strict=True)
        totals = [total + min(each) for total, each in zip(totals, times, strict=True)]
    assert old.json("results")["month"] == "1639-12"
    return totals


def costly_letters(scratch):
    """For each, the run that fetches, reads and answers it."""
    imports = measure("-c", LIBRARIES, best_of=9)[0]
    password = f"secret-of-{man(0).lower()}"
    letters = chain(costly.letters(password), costly_parts.letters(f"Password: {password}"))
    for n, (name, body) in enumerate(letters):
        table = seat(scratch / f"costly{n}" / "game", 50)
        table.deliver(f"From: {man(0).lower()}@example.org\nSubject: Orders\n{body}".encode())
        seconds = []
        for copy in range(3):
            table.folder = shutil.copytree(
                table.folder.with_name("game"), table.folder.with_name(f"copy{copy}")
            )
            seconds.append(pbm(table, "run")[0])
        assert table.mails("receipt")
        yield f"{name} / the imports", min(seconds), imports, 25


def large_month(scratch, society=False):
    name = "a society month" if society else "a month"
    usual, *_ = month_by_mail(scratch / f"{name} of 50", 50, society)
    large, bare, peak, largest = month_by_mail(scratch / f"{name} of 500", 500, society)
    yield f"{name} of 500 / a bare script", large, bare, 3.5
    yield f"{name} of 500 / one of 50", large, usual, 12
    yield f"{name} of 500, in MB", peak, 1, 300
    if society:  # Without it the paper is mailed whole, however long.
        yield f"{name} of 500, a mail's KB", largest, 1, MOST_KILOBYTES


def watch(scratch):
    men = [man(n) for n in range(100)]
    imports = measure("-c", LIBRARIES, best_of=9)[0]
    with watching.watched(partial(seat, scratch / "watched", len(men))) as (table, watcher):
        receipt = watching.seconds_to_receipt(table, men[:9])
        yield "a letter to its receipt / the imports", receipt, imports, 5
        before = watching.megabytes_after(table, watcher, men)
        after = watching.megabytes_after(table, watcher, men * 10)
        yield "MB after 1,000 more letters / before", after, before, 1.1


def idle_run(scratch):
    table = seat(scratch / "idle", 50)
    table.run(day(26))
    imports = measure("-c", LIBRARIES, best_of=9)[0]
    yield "an idle run / the imports", pbm(table, "run", best_of=9)[0], imports, 1.5


def figures(scratch):
    yield from idle_run(scratch)
    table = seat(scratch / "checking", 50)
    table.run(day(26))
    letter, bout = table.file(FENCING), table.file(BOUT, "bout.toml")
    imports = measure("-c", LIBRARIES, best_of=9)[0]
    yield "checking a letter / the imports", pbm(table, "check", letter, best_of=9)[0], imports, 2
    duels = pbm(table, "duel", bout, "--runs", 10_000, best_of=3)[0]
    yield "10,000 duels / the imports", duels, imports, 12
    _, *worst = max(costly_letters(scratch), key=lambda figure: figure[1])
    yield "the worst letter / the imports", *worst
    yield from watch(scratch)
    yield from large_month(scratch)
    yield from large_month(scratch, society=True)
    yield "the 120th month / the first", *ten_years(scratch / "long"), 1.5


def main():
    # As an install does, so that no run pays for compiling the source.
    for folder in (Path(__file__).parents[2] / "pbm", sysconfig.get_path("purelib")):
        compileall.compile_dir(folder, quiet=2)
    os.environ[servers.PASSWORD_ENV], missed = servers.PASSWORD, False
    parts = {
        "letters": costly_letters,
        "society": partial(large_month, society=True),
        "watch": watch,
        "idle": idle_run,
    }
    measures = parts.get(" ".join(sys.argv[1:]), figures)
    with tempfile.TemporaryDirectory() as scratch:
        for name, ours, floor, bar in measures(Path(scratch)):
            print(
                f"{name:<40}{ours:7.2f} /{floor:6.2f} ={ours / floor:7.2f}, bar {bar}", flush=True
            )
            missed |= ours / floor > bar
    sys.exit(missed)


if __name__ == "__main__":
    main()
