"""What lies ahead of each man this month: his votes, his duels, and a form to fill in."""

from collections import defaultdict
from collections.abc import Sequence

from pbm.office.game import Game
from pbm.office.order_book import order_book_of
from pbm.office.society.prospects import paris_of, prospects_of
from pbm.orders.writer import write_orders
from pbm.render.ballot import Engagement, Form, Question
from pbm.rules.characters import Character
from pbm.rules.duelling.arms import Weapon
from pbm.rules.honour.terms import by_precedence, weapons_under, week_of
from pbm.rules.honour.votes import has_vote
from pbm.rules.orders import Note, Press, Terms, Vote, Week
from pbm.rules.society.first_letter import first_letter
from pbm.rules.standing import Default, Fit
from pbm.rules.world import Cause


class FormMaker:
    """Makes each player's list of votes and duels, and his order form.

    One serves all the players. It knows only what has been announced.
    """

    def __init__(self, game: Game, *, with_causes: bool = True) -> None:
        self._game, self._book = game, order_book_of(game)
        men, docket = game.world.characters, self._book.docket
        told = {
            (one.challenger, one.challenged): one.sword
            for one in game.store.announcements.of_month(game.world.month)
        }
        self._open = [
            one
            for one in docket.challenges
            if one.number in self._book.announced
            and men[one.challenger].alive
            and men[one.challenged].alive
        ]
        self.questions = [
            Question(
                one.number,
                game.name(one.challenger),
                game.name(one.challenged),
                one.terms,
                one.grievance,
            )
            for one in self._open
        ]
        self._duels: defaultdict[str, list[Engagement]] = defaultdict(list)
        for one in self._open:
            sword = one.sword or told[one.challenger, one.challenged]
            week = one.terms.week or game.rules.cause.default_week
            self._engage(
                men[one.challenger], men[one.challenged], one.terms, sword, week, one.number
            )
        if with_causes:
            for cause in leading_causes(game):
                if told_sword := cause.sword or told.get((cause.holder, cause.against)):
                    week = week_of(cause, game.world.month, game.rules)
                    self._engage(
                        men[cause.holder], men[cause.against], cause.terms, told_sword, week, None
                    )

    def _engage(
        self, a: Character, b: Character, terms: Terms, sword: Weapon, week: int, number: int | None
    ) -> None:
        """Records a coming duel for both men.

        Each is told which weapon he may hold, and nothing of what the other has chosen.
        """
        his_orders = self._book.orders(b.id)
        weapon_a, weapon_b, _ = weapons_under(terms, sword, a.id, b, his_orders, self._game.rules)
        swords = terms.swords or (sword,)
        pairings: dict[str, list[tuple[Weapon, Weapon]]] = {
            a.id: list(dict.fromkeys(zip(swords, swords[::-1], strict=True))),
            b.id: [] if weapon_b is Weapon.PISTOLS else [(weapon_b, weapon_a)],
        }
        for me, him in ((a, b), (b, a)):
            orders = self._book.orders(me.id)
            # He is told once. The rest of each notice gives his weapon and any want of a routine.
            untold = () if self._duels[me.id] else (Default.DECLINE, Default.SURRENDER)
            self._duels[me.id].append(
                Engagement(
                    name=me.name,
                    opponent=him.name,
                    opponent_id=him.id,
                    offended=me is a,
                    week=week,
                    number=number,
                    terms=terms,
                    sword=sword,
                    held=weapon_b if me is b else None,
                    uncovered=[
                        both for both in pairings[me.id] if orders.block(*both)[1] is not Fit.OWN
                    ],
                    away=not (a.in_paris and b.in_paris),
                    defaults=[one for one in orders.defaults if one in untold],
                )
            )

    def duels(self, men: Sequence[Character]) -> list[Engagement]:
        return [duel for man in men for duel in self._duels[man.id]]

    def votes(self, man: Character) -> list[Question]:
        game, fellows = self._game, self._game.households.fellows(man)
        asked = zip(self.questions, self._open, strict=True)
        return [
            question for question, one in asked if has_vote(fellows, one, game.world, game.rules)
        ]

    def forms(self, men: Sequence[Character], *, in_gazette: bool = False) -> list[Form]:
        """An order form for each living man. The first has his player's votes.

        A form in the gazette stands alone: no letter tells of his duels, and his report says what
        is open to him.
        """
        living = [man for man in men if man.alive]
        return [self._form(man, living, in_gazette) for man in living]

    def suggested(self, man: Character) -> list[str]:
        """In society, a letter that would keep his level, if he has sent no weeks."""
        game, orders = self._game, self._book.orders(man.id)
        if not (game.rules.society.enabled and man.in_paris) or orders.every(Week):
            return []
        return write_orders(first_letter(paris_of(game), man, orders), game.directory)

    def _form(self, man: Character, living: Sequence[Character], in_gazette: bool) -> Form:
        orders, stands = self._book.orders(man.id), self._book.resendable(man.id)
        told = prospects_of(self._game, man.id)
        return Form(
            character=man.id if len(living) > 1 else None,
            at_front=not man.in_paris,
            questions=self.votes(man) if man is living[0] else [],
            stances={vote.number: vote.stance for vote in orders.every(Vote) if vote.number},
            standing=write_orders(
                [o for o in stands if not isinstance(o, Vote | Press | Note)], self._game.directory
            ),
            duels=self._duels[man.id] if in_gazette else [],
            society=self._game.rules.society.enabled,
            prospects=[*told.standing, *(() if in_gazette else told.openings)] if told else [],
            see_report=bool(told and told.openings and in_gazette),
            outlook=told.it if told else None,
            court=told.court if told else None,
            service=told.service if told else None,
        )


def leading_causes(game: Game) -> list[Cause]:
    """For each pair of living men with cause, the one whose terms stand."""
    men, docket = game.world.characters, order_book_of(game).docket
    pairs = dict.fromkeys(cause.pair for cause in docket.causes)
    return [
        by_precedence(docket.between(*pair), men)[0]
        for pair in pairs
        if all(men[who].alive for who in pair)
    ]
