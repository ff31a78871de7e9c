"""What may truly be said of a man's past, and of his past with this opponent."""

from pbm.render.gazette.affairs import Affair, Principal
from pbm.render.gazette.outings import Fared, Look
from pbm.rules.characters import DuellingRecord
from pbm.rules.duelling.arms import Weapon

_LONG_RUN = 3
_CLEAR_LEAD = 3  # In wins less defeats: enough for the town to call one man the better.
_MILESTONE = 5


def of_career(me: Principal) -> dict[str, object]:
    record, fates = me.record, [one.fared for one in me.earlier]
    refusals = sum(one.shirked for one in me.earlier)
    spotless = not record.lost and record.declined == fates.count(Fared.EXCUSED)
    return {
        "streak": me.streak >= _LONG_RUN,
        "slump": me.streak <= -_LONG_RUN,
        "novice": record == DuellingRecord() and not me.earlier,
        "untried": not (record.won or record.lost or record.drawn),
        "unbeaten": spotless and record.won >= _LONG_RUN,
        "undefeated": not record.lost and record.won >= _LONG_RUN,
        "winless": not record.won and record.lost + fates.count(Fared.REFUSED) >= _LONG_RUN,
        "unflinching": not record.declined,
        "shy": refusals >= 2,
        "indecisive": record.drawn % 3 == 2,
        "milestone": record.won % _MILESTONE == _MILESTONE - 1 and record.won >= 2 * record.lost,
        "killer": record.killed,
        "successful": record.won > record.lost + refusals,
    }


def of_his_month(affair: Affair, me: Principal, him: Principal) -> dict[str, object]:
    last = me.earlier[-1] if me.earlier and me.earlier[-1].month == affair.month else None
    wound, following = me.wound, me.later[0] if me.later else None
    carried = following if following and me.left > me.came and following.came >= Look.HURT else None
    same_evening = following and following.on_the_spot and following.week == affair.week
    return {
        "busy": last,
        "just_won": last and last.fared is Fared.WON,
        "just_lost": last and last.fared is Fared.LOST,
        "just_refused": last and last.fared is Fared.REFUSED,
        "scarred": wound,
        "scarred_by_him": wound and wound.foe.id == him.man.id,
        "scarred_winning": wound and wound.fared is Fared.WON,
        "scarred_twice": wound and wound.came > Look.FRESH,
        "engaged": following,
        "stayed": affair.on_the_spot and same_evening,
        "carried_it": carried,
        "won_next": following and following.fared is Fared.WON,
        "lost_next": following and following.fared is Fared.LOST,
        "laid_up": carried and carried.fared is Fared.EXCUSED,
    }


def of_feud(affair: Affair, me: Principal, him: Principal) -> dict[str, object]:
    mine, his, shared = affair.score(me), affair.score(him), affair.shared(me)
    return {
        "won_last": affair.last and affair.last.winner == me.man.id,
        "beat_last": shared and shared[-1].fared is Fared.WON,
        "refused_last": shared and shared[-1].fared is Fared.REFUSED,
        "excused_last": shared and shared[-1].fared is Fared.EXCUSED,
        "leads": mine > his,
        "by_one": mine == his + 1,
        "master": mine >= 2 and not his,
    }


def of_odds(affair: Affair, me: Principal, him: Principal) -> dict[str, object]:
    """He is the favourite if something public speaks clearly for him, and nothing against."""
    classes = me.man.duelling_class - him.man.duelling_class
    mine, his = (one.record.won - one.record.lost for one in (me, him))
    lead = affair.score(me) - affair.score(him)
    proven = mine > 0 and mine - his >= _CLEAR_LEAD
    doubts = mine < max(his, 0) or lead < 0 or classes <= -2 or me.came > him.came
    beaten_last = affair.last is not None and affair.last.winner == him.man.id
    doubts = doubts or me.streak <= -2 or beaten_last
    return {
        "bigger": classes >= 1,
        "giant": classes >= 2,
        "proven": proven,
        "favourite": me.weapon is not Weapon.PISTOLS
        and not doubts
        and (proven or lead >= 2 or classes >= 2),
    }
