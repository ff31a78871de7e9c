"""A simulated year of duel stories, and the share of their sentences that are reruns.

python -m tests.bench.stories [--seed N] [--to FOLDER] [--years N]
"""

import argparse
import re
import secrets
from pathlib import Path

from pbm.office.month.drafting import REMEMBERED_ISSUES
from pbm.office.order_wording import speller
from pbm.render.gazette.memory import Annal
from pbm.render.gazette.people import people
from pbm.render.private.explain import explain
from pbm.rules.honour.events import Duel
from tests.paris import LADIES, RULES, season
from tests.render.gazette.newsroom import PRINTER, issue, sentences

BAR = 0.15


def issues(seed, months=12):
    """Each record with its paper, at about five duels a month, some of them between old enemies."""
    earlier = []
    for _, record in season(seed, men=18, months=months, challenges=5, grudges=0.4):
        paper = issue(
            record,
            number=len(earlier) + 1,
            colour_seed=str(seed),
            recent=[phrase for one in earlier[-REMEMBERED_ISSUES:] for phrase in one.phrases],
            annals=[Annal(one.month, one.digest.meetings) for one in earlier],
            back_numbers=[one.digest for one in earlier],
        )
        earlier.append(paper)
        yield record, paper


def masked(record, text):
    """With one mark for any man, lady or regiment, and another for whatever a player wrote."""
    men = people(record.before, RULES).values()
    names = {name for man in men for name in (man.full, man.name, man.short, man.regiment)}
    names |= {f"the {man.style}" for man in men if man.style} | {*LADIES}
    pattern = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True)))
    text = re.sub(rf"(?i)\b({pattern}|Sixty-ninth Arquebusiers)\b", "X", text)
    return re.sub(r"“.*?”", "Q", re.sub(r"\bHe\b", "X", text))


def reruns(year):
    """Of the story sentences from issue 7 on, those printed before, and a count of all."""
    printed, again, count = set(), [], 0
    for record, paper in year:
        for story in paper.stories:
            for sentence in sentences(masked(record, story.text)):
                if paper.number >= 7:
                    count += 1
                    again += [sentence] * (sentence in printed)
                printed.add(sentence)
    return again, count


def affairs_of_honour(paper):
    return (
        "=" * 26
        + " AFFAIRS OF HONOUR"
        + paper.text.split(" AFFAIRS OF HONOUR")[1].split("THE VERDICTS")[0].rstrip("= \n")
    )


def explanations(record):
    """What `pbm explain WHO --secrets` prints, for every man who went to the ground."""
    men = sorted({who for duel in record.every(Duel) for who in duel.parties})
    return "\n\n".join(explain(PRINTER, record, RULES, who, speller(), secrets=True) for who in men)


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--to", type=Path, help="write each month's stories and explanations here")
    parser.add_argument("--years", type=int, help="only measure, over so many separate years")
    options = parser.parse_args()
    repeated = total = duels = 0
    for seed in range(options.seed, options.seed + (options.years or 1)):
        year = list(issues(seed))
        for record, paper in year:
            if options.to:
                options.to.mkdir(parents=True, exist_ok=True)
                for name, text in (
                    ("stories", affairs_of_honour(paper)),
                    ("explained", explanations(record)),
                ):
                    (options.to / f"{record.month}-{name}.txt").write_text(text, encoding="utf-8")
            elif not options.years:
                print(f"\n{record.month}\n{affairs_of_honour(paper)}")
        again, count = reruns(year)
        stories = sum(len(paper.stories) for _, paper in year)
        print(f"Seed {seed}: {stories} stories; {len(again)} reruns in {count} sentences.")
        repeated, total, duels = repeated + len(again), total + count, duels + stories
    share, monthly = repeated / total, duels / 12 / (options.years or 1)
    print(f"Reruns in issues 7 to 12: {share:.1%}, at {monthly:.1f} duels a month.")
    raise SystemExit(share >= BAR)


if __name__ == "__main__":
    main()
