#include "Support/Wire.h"
#include "Helpers.h"
#include "Probe/Evidence.h"
#include <random>

namespace thinice {
namespace {

std::string randomBytes(std::mt19937_64 &Random, size_t Limit) {
  std::string Bytes(Random() % Limit, '\0');
  for (char &Byte : Bytes)
    Byte = static_cast<char>(Random());
  return Bytes;
}

Evidence randomEvidence(std::mt19937_64 &Random) {
  Evidence Piece;
  Piece.Matches.resize(Random() % 3);
  for (Match &Found : Piece.Matches) {
    Found.Id = randomBytes(Random, 20);
    Found.Owner = Random();
    Found.Where.assign(Random() % 3,
                       {randomBytes(Random, 200), unsigned(Random()), 1, "f"});
    Found.IsLatent = Random() % 2;
  }
  Piece.Failures.resize(Random() % 2);
  Piece.StaleInProfile.assign(Random() % 3, Random());
  Piece.Obstacle = randomBytes(Random, 10);
  return Piece;
}

TEST(Wire, CarriesTheExtremes) {
  for (uint64_t Number : {0ULL, 127ULL, 128ULL, 1ULL << 32, ~0ULL})
    EXPECT_EQ(wire::decode<uint64_t>(wire::encode(Number)), Number);
  std::vector<std::string> Texts{"", std::string("a\0\xFF", 3),
                                 std::string(70000, 'x')};
  EXPECT_EQ(wire::decode<decltype(Texts)>(wire::encode(Texts)), Texts);
}

TEST(Wire, CarriesEveryMemberOfAMatch) {
  Match Sent{"id",
             Stage::Optimised,
             "f",
             7,
             {{"a.c", 1, 2, "g"}},
             {{"b.c", 3, 4, "h"}},
             {"has-outputs"},
             true,
             "CHR",
             true};
  Match Got = wire::decode<Match>(wire::encode(Sent)).value_or(Match());
  EXPECT_EQ(std::tie(Got.Id, Got.Seen, Got.Function, Got.Owner, Got.Tags,
                     Got.IsSuspicion, Got.ProvingPass, Got.IsLatent),
            std::tie(Sent.Id, Sent.Seen, Sent.Function, Sent.Owner, Sent.Tags,
                     Sent.IsSuspicion, Sent.ProvingPass, Sent.IsLatent));
  ASSERT_EQ(Got.Where.size(), 1U);
  ASSERT_EQ(Got.Related.size(), 1U);
  EXPECT_EQ(Frame::fields(Got.Where[0]), Frame::fields(Sent.Where[0]));
  EXPECT_EQ(Frame::fields(Got.Related[0]), Frame::fields(Sent.Related[0]));
}

TEST(Wire, RefusesALengthThatTheBytesCannotHold) {
  std::string Huge = wire::encode(~0ULL) + "abc";
  EXPECT_FALSE(wire::decode<std::string>(Huge));
  EXPECT_FALSE(wire::decode<std::vector<Match>>(Huge));
}

TEST(Wire, RefusesAnOverlongNumber) {
  EXPECT_FALSE(wire::decode<uint64_t>(std::string(11, '\xFF') + '\1'));
  EXPECT_FALSE(wire::decode<uint64_t>(std::string(11, '\x80') + '\0'));
}

TEST(Wire, RandomValuesSurviveWholeAndOnlyWhole) {
  std::mt19937_64 Random(1);
  for (int Round = 0; Round < 100; ++Round) {
    std::string Bytes = wire::encode(randomEvidence(Random));
    ASSERT_EQ(wire::encode(wire::decode<Evidence>(Bytes).value_or(Evidence())),
              Bytes);
    ASSERT_FALSE(wire::decode<Evidence>(Bytes + '\0'));
    for (size_t Size = 0; Size < Bytes.size(); ++Size)
      ASSERT_FALSE(wire::decode<Evidence>(Bytes.substr(0, Size)));
  }
}

TEST(Wire, DamagedBytesAreRefusedOrGiveAValueThatSurvives) {
  std::mt19937_64 Random(2);
  for (int Round = 0; Round < 2000; ++Round) {
    std::string Bytes = wire::encode(randomEvidence(Random));
    Bytes[Random() % Bytes.size()] = static_cast<char>(Random());
    if (std::optional<Evidence> Read = wire::decode<Evidence>(Bytes)) {
      ASSERT_TRUE(wire::decode<Evidence>(wire::encode(*Read)));
    }
  }
}

TEST(Evidence, KeepsThePiecesBeforeTheOneThatACrashCutShort) {
  Evidence Piece;
  Piece.Matches.emplace_back().Id = "lsr-callbr-exit";
  std::string One = wire::encode(Piece), Three = One + One + One;
  for (size_t Size = 0; Size <= Three.size(); ++Size) {
    Evidence Gathered;
    Gathered.absorb(Three.substr(0, Size));
    ASSERT_EQ(Gathered.Matches.size(), Size / One.size());
  }
}

TEST(Evidence, KeepsTheFirstProblemAndTheFurthestStage) {
  Evidence First{{}, {{}}, {1}, "stale", "timed out", Stage::Optimised};
  Evidence Second{{}, {{}}, {2}, "missing", "crashed", Stage::BeforeCHR};
  Evidence Gathered;
  Gathered.absorb(wire::encode(First) + wire::encode(Second));
  EXPECT_EQ(Gathered.Failures.size(), 2U);
  EXPECT_EQ(Gathered.StaleInProfile, (std::vector<uint64_t>{1, 2}));
  EXPECT_EQ(Gathered.ProfileProblem, "stale");
  EXPECT_EQ(Gathered.Obstacle, "timed out");
  EXPECT_EQ(Gathered.DecidedBefore, Stage::Optimised);
}

TEST(Evidence, AFailureProvesOnlyTheSuspicionOfItsFunctionAndPass) {
  Match Suspicion;
  Suspicion.Owner = 1;
  Suspicion.ProvingPass = "CoroSplit";
  auto Proves = [&](const char *Pass, uint64_t Owner) {
    return HostFailure{true, Stage::FrontEnd, Pass, "f", Owner, ""}.proves(
        Suspicion);
  };
  EXPECT_TRUE(Proves("CoroSplitPass", 1));
  EXPECT_FALSE(Proves("CoroSplitPass", 2));
  EXPECT_FALSE(Proves("InstCombinePass", 1));
  Suspicion.ProvingPass.clear();
  EXPECT_TRUE(Proves("InstCombinePass", 1));
  EXPECT_FALSE(Proves("", 1));
}

} // namespace
} // namespace thinice
