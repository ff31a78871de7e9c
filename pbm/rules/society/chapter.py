"""When society is in play, and what it changes. Its steps are in the month's table."""

from pbm.rules import orders as o
from pbm.rules import weeks
from pbm.rules.chapter import Chapter
from pbm.rules.society import army, company, ladies
from pbm.rules.society.weeks import pass_the_time, spend_week_in_society

SOCIETY = Chapter(
    in_play=lambda rules: rules.society.enabled,
    activities={
        o.Visit: company.go_out,
        o.MyClub: company.go_out,
        o.Carouse: company.go_out,
        o.Toady: company.toady,
        o.Court: ladies.call_on_lady,
        o.VisitMistress: ladies.call_on_lady,
        o.Enlist: army.apply,
        o.Pastime: pass_the_time,
    },
    replaces={weeks.spend_week: spend_week_in_society},
)
