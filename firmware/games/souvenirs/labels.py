"""What the kit prints under each souvenir, and at the head of each planner card."""

from boardside.firmware.language import N_

TRIP_LABELS = {
    "canoe": N_("Canoe\nTrip"),
    "museum": N_("Museum\nTour"),
    "motocross": N_("Motocross\nOuting"),
    "winter": N_("Winter Adventure\nExcursion"),
}
SOUVENIR_LABELS = {
    "paddle": N_("paddle"),
    "life jacket": N_("life jacket"),
    "tent": N_("tent"),
    "campfire": N_("campfire"),
    "fish": N_("fish"),
    "map": N_("map"),
    "dinosaur": N_("dinosaur"),
    "mummy": N_("mummy"),
    "painting": N_("painting"),
    "vase": N_("vase"),
    "crown": N_("crown"),
    "statue": N_("statue"),
    "dirt bike": N_("dirt bike"),
    "helmet": N_("helmet"),
    "ramp": N_("ramp"),
    "flag": N_("flag"),
    "toolbox": N_("toolbox"),
    "trophy": N_("trophy"),
    "skis": N_("skis"),
    "sled": N_("sled"),
    "snowman": N_("snowman"),
    "mittens": N_("mittens"),
    "skates": N_("skates"),
    "cocoa": N_("cocoa"),
}
