"""Simulated years of the paper, and how much their stories repeat themselves.

python -m tests.bench.stories [--game duels|society] [--seed N] [--years N] [--months N]
    [--to FOLDER]
"""

import argparse
from collections import Counter
from pathlib import Path
from unittest import mock

import msgspec

from pbm.house_rules import house_rules
from pbm.office.month.drafting import REMEMBERED_ISSUES
from pbm.office.order_wording import speller
from pbm.render.gazette.history import History
from pbm.render.gazette.issue import set_issue
from pbm.render.gazette.memory import Annal
from pbm.render.gazette.phrasebook import Phrasebook
from pbm.render.private.explain import explain
from pbm.rules import orders as o
from pbm.rules.honour.events import Duel
from pbm.rules.society import orders as society
from tests.bench.reruns import Printed, constructions, leads_twice_running, reruns
from tests.paris import RULES, season
from tests.render.gazette.newsroom import PRINTER

BAR = 0.20
GAMES = {"duels": RULES, "society": house_rules({"society": {"enabled": True}})}
_SHOWN = 8  # Of the commonest reruns and constructions.


def social_life(rng, me, world):
    """Orders that take a man to clubs, ladies and the front."""
    rules = GAMES["society"].society
    weeks = [
        society.MyClub(),
        society.Carouse(),
        society.Toady(rng.choice([one.id for one in world.living])),
        society.VisitMistress() if me.mistress else o.Court(rng.choice(list(rules.ladies))),
    ]
    orders = [o.Week(week, rng.choice(weeks)) for week in (1, 2, 3, 4) if rng.random() < 0.6]
    if not me.club:
        orders.append(society.JoinClub(rng.choice(list(rules.clubs))))
    if rng.random() < 0.04:
        orders.append(society.Volunteer(2))
    return orders


def issues(seed, game="duels", months=12):
    """A game of 18 men, with five challenges a month, some of them between old enemies."""
    rules, earlier, history = GAMES[game], [], History()
    more = social_life if rules.society.enabled else None
    for _, record in season(
        seed, men=18, months=months, challenges=5, grudges=0.4, rules=rules, more_orders=more
    ):
        issue = _printed(record, rules, earlier, history, seed)
        earlier.append(issue.paper)
        history = history.plus(issue.paper.history)
        yield issue


def _printed(record, rules, earlier, history, seed):
    phrases, fill = {}, Phrasebook.fill

    def fill_and_note(book, phrase, words):
        text = fill(book, phrase, words)
        phrases[text] = phrase
        return text

    with mock.patch.object(Phrasebook, "fill", fill_and_note):
        paper = set_issue(
            PRINTER,
            record,
            rules,
            game="A Test",
            number=len(earlier) + 1,
            colour_seed=str(seed),
            recent=[phrase for one in earlier[-REMEMBERED_ISSUES:] for phrase in one.phrases],
            annals=[msgspec.convert(msgspec.to_builtins(one.digest), Annal) for one in earlier],
            history=history,
            back_numbers=[one.digest for one in earlier],
        )
    return Printed(record, rules, paper, phrases)


def explanations(issue):
    """What `pbm explain WHO --secrets` prints, for every man who went to the ground."""
    men = sorted({who for duel in issue.record.every(Duel) for who in duel.parties})
    return "\n\n".join(
        explain(PRINTER, issue.record, issue.rules, who, speller(), secrets=True) for who in men
    )


def write_out(year, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for issue in year:
        for name, text in (("paper", issue.paper.text), ("explained", explanations(issue))):
            (folder / f"{issue.record.month}-{name}.txt").write_text(text, encoding="utf-8")


def report(game, years):
    """Prints the figures for one kind of game, and returns its share of reruns."""
    months = len(years[0])
    counts = [reruns(year) for year in years]
    again = Counter(sentence for repeated, _ in counts for sentence in repeated)
    total = sum(count for _, count in counts)
    worst = max(len(repeated) / count for repeated, count in counts)
    stories = [story for year in years for issue in year for story in issue.masked_stories()]
    print(f"\n{game.upper()}: {len(stories) / len(years) / months:.1f} stories a month")
    print(f"Reruns in issues 7 to {months}: {again.total() / total:.1%} of {total} sentences.")
    print(f"The worst year had {worst:.1%}. The commonest:")
    for sentence, times in again.most_common(_SHOWN):
        print(f"  {times:4}  {sentence}")
    print("The commonest constructions, in uses a story:")
    for words, times in constructions(stories).most_common(_SHOWN):
        print(f"  {times / len(stories):.2f}  {words}")
    twice = [issue for year in years for issue in leads_twice_running(year)]
    print(f"Issues that lead with the same kind of headline as the last: {len(twice)}")
    for issue in twice:
        print(f"  {issue.record.month}  [{issue.kind_of_lead}]  {issue.paper.headline}")
    return again.total() / total


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--game", choices=GAMES, help="only this kind of game")
    parser.add_argument("--seed", type=int, default=101, help="of the first year")
    parser.add_argument("--years", type=int, default=1, help="separate years of each game")
    parser.add_argument("--months", type=int, default=12, help="in each, at least seven")
    parser.add_argument("--to", type=Path, help="write each issue and its explanations here")
    options = parser.parse_args()
    shares = []
    for game in [options.game] if options.game else GAMES:
        seeds = range(options.seed, options.seed + options.years)
        years = {seed: list(issues(seed, game, options.months)) for seed in seeds}
        if options.to:
            for seed, year in years.items():
                write_out(year, options.to / f"{game}-{seed}")
        shares.append(report(game, list(years.values())))
    raise SystemExit(max(shares) > BAR)


if __name__ == "__main__":
    main()
