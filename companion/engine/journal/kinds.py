"""What a journal entry can be about. The values are stored, so a kind is never renamed."""

from enum import StrEnum, auto


class Kind(StrEnum):
    # The evening.
    SESSION_START = auto()
    SESSION_END = auto()
    NEW_SCENE = auto()
    SCENE_NAME = auto()
    NOTE = auto()
    PUBLIC_NOTE = auto()
    SHOWN = auto()
    SETTING = auto()

    # Who is in a fight, and its turns.
    FIGHT_START = auto()
    FIGHT_END = auto()
    ARRIVAL = auto()
    REVEAL = auto()
    HIDING = auto()
    NEW_FORM = auto()
    DEFEAT = auto()
    FLIGHT = auto()
    DEPARTURE = auto()
    RECOVERY = auto()  # of a defeated enemy or ally
    TARGET_CARD = auto()
    LINE_UP = auto()  # the order in which a fight begins
    ORDER = auto()
    HIDDEN_ORDER = auto()  # only the hidden have changed places
    ROUND = auto()
    TURN = auto()
    TURNS = auto()  # they stop, go on, or are corrected
    TURNS_END = auto()  # of an Unfolding outside a fight
    ZONES = auto()
    MOVEMENT = auto()

    # Draws: one is called for, its terms change, and it has a result.
    ATTACK = auto()
    CHECK = auto()
    SAVE = auto()
    TERMS = auto()
    DRAW = auto()
    TRICK = auto()  # it stands in place of the draw before it
    FAILED_SAVE = auto()  # with no draw
    SKIP = auto()
    WARNING = auto()
    NO_EFFECT = auto()

    # HP and conditions.
    DAMAGE = auto()
    CORRECTION = auto()  # of a line of damage
    HEALING = auto()
    WEAR = auto()
    REST = auto()
    CONDITION = auto()
    CURE = auto()

    # Powers.
    POWER = auto()
    PHASE = auto()
    TARGETS = auto()
    EFFECT = auto()
    EFFECT_END = auto()
    RECHARGE = auto()
    LET_LAND = auto()

    # The pool.
    CALL_IT = auto()
    POOL_GAIN = auto()
    POOL_LOSS = auto()
    OVERFLOW = auto()
    POOL_CHANGE = auto()
    OFFER = auto()

    # A move from a phone.
    PROPOSAL = auto()
    WITHDRAWN = auto()
    REPLACED = auto()
    DECLINED = auto()
    LAPSED = auto()

    # Unfolding and scars.
    UNFOLDING = auto()
    DEEPENING = auto()
    MEDICINE_DRAW = auto()
    MEDICINE = auto()
    FOUR_CARDS = auto()
    STABILIZED = auto()
    UNFOLDED = auto()
    REVIVAL = auto()
    SCAR = auto()
    SCAR_TRIGGER = auto()
    RULING = auto()

    # Sheets.
    NEW_HERO = auto()
    LEVEL = auto()
    ATTENDANCE = auto()
    RETIREMENT = auto()
    SUCCESSION = auto()
    LAST_WORDS = auto()
    NUMBER_SET = auto()
    SHEET_EDIT = auto()
    SHEET_DECISION = auto()
    ITEM_GAIN = auto()
    ITEM_LOSS = auto()

    # The story.
    CLOCK = auto()
    CLOCK_FULL = auto()
    CHALLENGE = auto()
    CHALLENGE_END = auto()
    THREAD = auto()
    THREAD_DONE = auto()

    # Asking the cards.
    DEALT = auto()
    BINDING = auto()
    BOUND_CARD = auto()  # has turned up
    REMEMBERED = auto()  # an Unfolded hero's card has

    # From the app to the GM.
    PREP = auto()
    REMARK = auto()
    REDO_LOST = auto()
    BACKUP_FAILED = auto()


_BY_TOPIC = {
    "session": (Kind.SESSION_START, Kind.SESSION_END, Kind.BACKUP_FAILED),
    "scene": (Kind.NEW_SCENE, Kind.SCENE_NAME),
    "note": (Kind.NOTE, Kind.PUBLIC_NOTE),
    "fight": (
        *(Kind.FIGHT_START, Kind.FIGHT_END, Kind.TURNS_END, Kind.PHASE),
        *(Kind.ARRIVAL, Kind.REVEAL, Kind.NEW_FORM, Kind.DEFEAT, Kind.FLIGHT),
    ),
    "turn": (Kind.ROUND, Kind.TURN),
    "condition": (Kind.CONDITION, Kind.CURE),
    "unfolding": (
        *(Kind.UNFOLDING, Kind.DEEPENING, Kind.MEDICINE, Kind.FOUR_CARDS),
        *(Kind.STABILIZED, Kind.UNFOLDED, Kind.REVIVAL),
    ),
    "scar": (Kind.SCAR, Kind.SCAR_TRIGGER),
    "hero": (
        *(Kind.NEW_HERO, Kind.LEVEL, Kind.ATTENDANCE, Kind.REST),
        *(Kind.RETIREMENT, Kind.SUCCESSION, Kind.LAST_WORDS),
    ),
    "item": (Kind.ITEM_GAIN,),
    "clock": (Kind.CLOCK_FULL, Kind.CHALLENGE_END),
    "thread": (Kind.THREAD_DONE,),
}
# These moments stay on the screens until the GM goes on.
HELD = (Kind.FOUR_CARDS, Kind.UNFOLDED)
# A line with a topic stands out on the screens, and is never folded away.
TOPICS = {kind: topic for topic, kinds in _BY_TOPIC.items() for kind in kinds}
