"""The schools are always in play. Their steps are in the month's table."""

from pbm.rules.chapter import Chapter
from pbm.rules.schools.orders import Exercise, Practise, Study, Teach
from pbm.rules.schools.training import teach, train

SCHOOLS = Chapter(activities={Practise: train, Study: train, Exercise: train, Teach: teach})
