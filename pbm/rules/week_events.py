"""The week events, which now live with their chapters."""

from pbm.rules.core_events import AtFront as AtFront
from pbm.rules.core_events import Company as Company
from pbm.rules.core_events import Courted as Courted
from pbm.rules.core_events import LeftToGM as LeftToGM
from pbm.rules.core_events import Rested as Rested
from pbm.rules.core_events import Visited as Visited
from pbm.rules.events import WeekEvent as WeekEvent
from pbm.rules.schools.events import AtLimit as AtLimit
from pbm.rules.schools.events import CannotPay as CannotPay
from pbm.rules.schools.events import Exercised as Exercised
from pbm.rules.schools.events import NoPost as NoPost
from pbm.rules.schools.events import Practised as Practised
from pbm.rules.schools.events import Studied as Studied
from pbm.rules.schools.events import Taught as Taught
from pbm.rules.schools.events import Trained as Trained
from pbm.rules.society.events import Applied as Applied
from pbm.rules.society.events import Suit as Suit
from pbm.rules.society.events import Thwarted as Thwarted
from pbm.rules.society.events import WentOut as WentOut
from pbm.rules.society.events import Wooed as Wooed
