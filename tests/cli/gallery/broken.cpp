#include "algorithms.hpp"
#include "operators.hpp"
#include "problems.hpp"
#include "rebuilding.hpp"
#include "steps.hpp"

// Every component here has one fault, which check_test.cpp names.

using namespace gallery;

METAOPT_PLUGIN(Duplicates, NeedsTwo, LongOnly, Rare, WritesAfter, ReadsBefore, NanGene, UsesRand, CountsCalls,
               SeededOnce, ReadsClock, SharesBuffer, TrustsScratch, ForgetsLesson, Inert, Throws, Exits, Spins, Sleeps,
               TrustsView, SkipsGene, SpoilsParent, IgnoresParent, Copies, NaiveRoulette, ShortPool, PastEnd, FarReach,
               LossyText, InvalidDraw, Noisy, NanObjective, FalseBest, BadGreedy, AdjacentDelta, StaleState,
               BadSuggestion, LosesSolutions, BadUndo, CuttingBound, Miscounts, OverrunsEvaluations, OverrunsIterations,
               EvaluatesFreely, NeverEnds, FalseProof, ForgetsField, OneWorker, OneThread, SharesStream, WantsTwo,
               RemovesNothing, SkipsItems, OtherScore, WrongPrice, SkipsLastGenome, Unsorts, ForgetsLevel, RefusesAll,
               DividesByGap, ForgetsChildren)
