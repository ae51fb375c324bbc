"""Notes for whoever teaches lesson 07."""

from kmeanscourse.exercises import Notes

NOTES = Notes(
    needs=["01", "03"],
    misconceptions={
        "An elbow shows that there are groups.": "Evenly scattered sites have one too.",
        "A high silhouette means real clusters.": (
            "One skewed population scores about as well as four planted kinds."
        ),
        "A small p-value proves that there are groups.": (
            "It shows only that the table is unlike its reference. One curved population is "
            "unlike its look-alikes, and a skewed one is unlike a bell-shaped cloud."
        ),
        'A verdict of "none" proves that there are no groups.': (
            "A small group beside a large one is often missed, and so are close groups in few rows."
        ),
        "The verdict is a standard test.": (
            "The gap statistic and single-peaked references are published. The lead, its bar, the "
            "toll, the valley count and the check for crowded centres are this course's own, and "
            "a report should say so."
        ),
        "Without natural groups, clusters are useless.": (
            "Bands of one cloud can still organise the work. They must be called bands."
        ),
    },
    discussion={
        "Head office wants five segments, and the evidence says none. What do you write?": (
            "That the sites vary along a continuum, and that five bands were drawn for "
            "convenience. Give what the bands gain on new sites, and warn that sites on either "
            "side of a border are alike."
        ),
        "Is two a wrong answer for the penguins?": (
            "It is wrong as a count of species, and fair as a count of clearly parted groups in "
            "these columns. The analyst has to say which question is being answered."
        ),
        "The silhouette counts groups at least as well as our rule. Why not just use it?": (
            "It counts just as confidently when there are none. Test for groups first. If you "
            "already know that they exist, the silhouette is a good guide to how many."
        ),
        "Why not try other columns and scalings until some k passes?": (
            "Each try is another chance of a false alarm. Choose them from the purpose, report "
            "all that were tried, and check a surprise on fresh rows."
        ),
    },
)
