#include "pathscope/analysis/detail/audit/reruns.hpp"
#include "pathscope/analysis/detail/audit/symptoms/examination.hpp"
#include "pathscope/analysis/detail/navmesh/leg_walk.hpp"
#include "pathscope/analysis/detail/navmesh/shortest_line.hpp"
#include "pathscope/analysis/detail/truth/shortest.hpp"
#include "pathscope/analysis/detail/verdict/percent.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/worlds/distance.hpp"
#include <algorithm>

namespace pathscope::detail {

namespace {

/// Holds the corners of a game's path against its navmesh. A leg that leaves the mesh is proof. A
/// longer line is only advice: engines choose the corridor by the middles of its edges, and pull
/// the line tight afterward.
class LineCheck {
public:
    LineCheck(Examination& exam, GraphMesh& mesh) : exam_(exam), mesh_(mesh) {}

    void run() {
        for (const GraphPoint& corner : search_.corners) corners_.push_back(placeNear(corner));
        const MeshPlace start = placeNear(startPointOf(search_));
        const MeshPlace goal = placeNear(goalPointOf(search_));
        if (distance(corners_.back(), start) + distance(corners_.front(), goal) <
            distance(corners_.front(), start) + distance(corners_.back(), goal))
            std::ranges::reverse(corners_);
        const bool isWhole =
            static_cast<int>(joinStart(start)) + static_cast<int>(joinGoal(goal)) == 2;

        std::vector<LegWalk> legs;
        for (std::size_t index = 1; index < corners_.size(); ++index)
            legs.push_back(walkLeg(mesh_, corners_[index - 1], corners_[index]));
        for (std::size_t index = 0; index < legs.size(); ++index) judgeLeg(legs, index);
        if (isWhole && !exam_.path.isIllegal && search_.claimsPath())
            judgeLength(std::ranges::all_of(
                legs, [](const LegWalk& leg) { return leg.outcome == LegWalk::Outcome::Arrives; }));
    }

private:
    MeshPlace placeNear(GraphPoint point) const { return mesh_.placeNear(point, tolerance_); }
    static double distance(const MeshPlace& a, const MeshPlace& b) {
        return (a.point.flat - b.point.flat).length();
    }
    static Cell cellOf(NodeId face) { return Graph::cellOf(indexOf(face)); }
    GraphPoint inSpace(const MeshPlace& place) const { return place.point.inSpace(mesh_.up()); }
    std::string nameOf(MeshPoint point) const {
        const GraphPoint at = point.inSpace(mesh_.up());
        return mesh_.up() == UpAxis::Z && at.z == 0
                   ? concat('(', at.x, ", ", at.y, ')')
                   : concat('(', at.x, ", ", at.y, ", ", at.z, ')');
    }

    /// Engines differ in where they move a point that is off the mesh, and a header that names a
    /// face gives no point at all.
    bool standsFor(const MeshPlace& corner, const MeshPlace& end, bool hasPoint) const {
        if (!hasPoint)
            return std::ranges::find_first_of(corner.faces, end.faces) != corner.faces.end();
        return distance(corner, end) <= 2 * end.offMesh + 10 * tolerance_;
    }

    void reportBroken(const MeshPlace& corner, const char* verb, const char* word,
                      const MeshPlace& end) {
        if (!search_.claimsPath() || !search_.events.empty()) return;
        exam_.log.error(FindingKind::BrokenPath, [&] {
            return Sighting{0, corner.faces.empty() ? search_.start : cellOf(corner.faces.front()),
                            concat("The path ", verb, " at ", nameOf(corner.point), ", and the ",
                                   word, " is ", nameOf(end.point), '.')};
        });
    }

    /// A path may leave out an end that it has in plain sight.
    bool joinStart(const MeshPlace& start) {
        if (standsFor(corners_.front(), start, search_.startPoint.has_value())) return true;
        if (walkLeg(mesh_, start, corners_.front()).arrives()) {
            corners_.insert(corners_.begin(), start);
            return true;
        }
        // Without a point, the unit may have stood anywhere on its face.
        if (search_.startPoint) reportBroken(corners_.front(), "begins", "start", start);
        return false;
    }

    bool joinGoal(const MeshPlace& goal) {
        const MeshPlace& last = corners_.back();
        const auto isGoal = [&](NodeId face) {
            return std::ranges::count(search_.goals, cellOf(face)) > 0;
        };
        if (standsFor(last, goal, search_.goalPoint.has_value()) ||
            std::ranges::any_of(last.faces, isGoal) ||
            distance(last, goal) <= search_.goalRadius + goal.offMesh + tolerance_)
            return true;
        if (search_.claimsPath() && walkLeg(mesh_, last, goal).arrives()) {
            corners_.push_back(goal);
            corners_.back().offMesh = 0;
            return true;
        }
        if (!last.faces.empty() && search_.events.empty())
            exam_.path.strayEnd = cellOf(last.faces.front());
        reportBroken(last, "ends", "goal", goal);
        return false;
    }

    /// How far off the mesh a corner may lie. A unit starts wherever it stands, and a goal or the
    /// end of a link is often placed a little way off.
    double allowanceAt(std::span<const LegWalk> legs, std::size_t corner) const {
        if (corner == 0) return corners_.front().offMesh;
        const bool isPlaced = corner == legs.size() ||
                              legs[corner - 1].outcome != LegWalk::Outcome::Arrives ||
                              legs[corner].outcome != LegWalk::Outcome::Arrives;
        return isPlaced ? mesh_.lookup().typicalSide() / 4 : tolerance_;
    }

    bool isMeshCorner(const MeshPlace& place) {
        return std::ranges::any_of(place.faces, [&](NodeId face) {
            return std::ranges::any_of(mesh_.faceAt(face), [&](const MeshPoint& corner) {
                return (corner.flat - place.point.flat).length() <= tolerance_;
            });
        });
    }

    /// Exported meshes lack their off-mesh links. A line bends only at corners of the mesh and at
    /// the ends of links, so a leg that jumps a gap between two other bends is taken for one.
    bool mayBeLink(const LegWalk& leg, std::size_t index) {
        const MeshPlace& from = corners_[index];
        const MeshPlace& to = corners_[index + 1];
        if (index == 0 || index + 2 == corners_.size() || isMeshCorner(from) || isMeshCorner(to) ||
            leg.outcome == LegWalk::Outcome::MeetsClosedFace)
            return false;
        return exam_.lacksRoute || leg.outcome == LegWalk::Outcome::EndsOnOtherFloor ||
               leg.share + walkLeg(mesh_, to, from).share < 2.0 / 3;
    }

    /// The engine may have moved an end that is off the mesh to another face than the nearest.
    bool failsOnlyAtStrayEnd(const LegWalk& leg, std::size_t index) {
        const MeshPlace& from = corners_[index];
        const MeshPlace& to = corners_[index + 1];
        const auto comesNear = [&](const LegWalk& walk, const MeshPlace& end) {
            return end.offMesh > tolerance_ &&
                   (1 - walk.share) * distance(from, to) <= 3 * end.offMesh;
        };
        return (index == 0 && comesNear(walkLeg(mesh_, to, from), from)) ||
               (index + 2 == corners_.size() && comesNear(leg, to));
    }

    std::string describeFault(const LegWalk& leg, std::size_t index) const {
        const std::string faces = concat(" from face ", exam_.name(cellOf(leg.face)), " to face ",
                                         exam_.name(cellOf(leg.beyond)));
        switch (leg.outcome) {
        case LegWalk::Outcome::MeetsSeam:
            return concat("crosses", faces, ", which touch and are not joined.");
        case LegWalk::Outcome::MeetsClosedFace:
            return concat("crosses", faces, ", where no edge leads.");
        case LegWalk::Outcome::EndsOnOtherFloor: return "ends on a floor that it does not lead to.";
        default:
            return concat(
                "leaves the mesh at ",
                nameOf(corners_[index].point.toward(corners_[index + 1].point, leg.share)), '.');
        }
    }

    void judgeLeg(std::span<const LegWalk> legs, std::size_t index) {
        const LegWalk& leg = legs[index];
        const MeshPlace& to = corners_[index + 1];
        const bool endsOffMesh = to.offMesh > allowanceAt(legs, index + 1);
        if (leg.arrives() && !endsOffMesh) return;
        if (!endsOffMesh && failsOnlyAtStrayEnd(leg, index)) return;
        const Sighting sighting{
            exam_.history.lastStep(), cellOf(leg.face),
            endsOffMesh ? concat("The path has a corner that lies ", to.offMesh,
                                 " off the mesh, beside ", nameOf(to.point), '.')
                        : concat("The path's leg from ", nameOf(corners_[index].point), " to ",
                                 nameOf(to.point), ' ', describeFault(leg, index))};
        if (!endsOffMesh && (leg.outcome == LegWalk::Outcome::MeetsSeam || mayBeLink(leg, index))) {
            if (exam_.log.report(FindingKind::MeshSeam, Severity::Advice,
                                 [&] { return Sighting(sighting); }))
                reword(FindingKind::MeshSeam, "The path goes where the recorded mesh has no way",
                       "If the game has a link or can climb there, give the mesh that edge, or "
                       "read it "
                       "with --climb or --gap. Until then the path's length is not judged.");
            return;
        }
        exam_.path.isIllegal = true;
        exam_.log.error(FindingKind::IllegalMove, [&] { return Sighting(sighting); });
        if (search_.events.empty() || exam_.illegalSteps.empty())
            reword(FindingKind::IllegalMove, "The path leaves the navmesh",
                   "Keep every corner that the engine returns, or drop one only if a ray along the "
                   "mesh "
                   "reaches the next. If the leg is an off-mesh link, record that as an edge.");
    }

    void reword(FindingKind kind, const char* headline, const char* fix) {
        Finding& finding = *exam_.log.find(kind);
        finding.headline = headline;
        finding.codeFix = fix;
    }

    /// A bend that the line can do without, if it has one.
    const MeshPlace* findSlackBend() {
        for (std::size_t index = 1; index + 1 < corners_.size(); ++index) {
            const MeshPlace& before = corners_[index - 1];
            const MeshPlace& after = corners_[index + 1];
            const double saving = distance(before, corners_[index]) +
                                  distance(corners_[index], after) - distance(before, after);
            if (saving > tolerance_ && !isMeshCorner(corners_[index]) &&
                walkLeg(mesh_, before, after).outcome == LegWalk::Outcome::Arrives)
                return &corners_[index];
        }
        return nullptr;
    }

    /// A link has a cost of its own, so only a line that is walked all the way is compared.
    void judgeLength(bool isWalked) {
        LineLengths& lengths = *exam_.line;
        double length = 0;
        double fromAbove = 0;
        for (std::size_t index = 1; index < corners_.size(); ++index) {
            length += lengthOf(inSpace(corners_[index]) - inSpace(corners_[index - 1]));
            fromAbove += distance(corners_[index], corners_[index - 1]);
        }
        lengths.walked = length;
        if (!isWalked) return;
        const ShortestLine best =
            findShortestLine(mesh_, inSpace(corners_.front()), inSpace(corners_.back()),
                             exam_.context.reruns.progress(), fromAbove * (1 - 1e-6));
        const double shortest = best.line ? std::min(length, best.line->length) : length;
        if (best.isCertain) lengths.shortest = shortest;

        constexpr double kLeastExcess = 0.5;
        const std::optional<double> maxExcess = exam_.context.maxExcess;
        if (!search_.otherAlgorithm.empty() || !best.isCheapest || !best.isCertain ||
            length <= shortest + tolerance_ ||
            excessOver(length, shortest) <= maxExcess.value_or(kLeastExcess))
            return;
        const MeshPlace* bend = findSlackBend();
        exam_.log.include(FindingKind::LongerPath);
        exam_.log.report(
            FindingKind::LongerPath, maxExcess ? Severity::Error : Severity::Advice, [&] {
                return Sighting{exam_.history.lastStep(), search_.goal,
                                concat("The line is ", length, " long, and the shortest ", shortest,
                                       ", so it is ",
                                       formatPercent(excessOver(length, shortest), 1), " longer. ",
                                       bend != nullptr ? concat("It bends at ", nameOf(bend->point),
                                                                ", where nothing is in the way.")
                                                       : "Engines choose the faces by the middles "
                                                         "of their edges, which can do that."),
                                shortest, length};
            });
        reword(
            FindingKind::LongerPath, "The line is not the shortest",
            bend != nullptr
                ? "Pull the path tight with the funnel algorithm, as Detour's findStraightPath "
                  "does."
                : "Split large or thin faces there, or cast rays along the path to find shortcuts. "
                  "If the game avoids an area on purpose, give the mesh its cost.");
    }

    Examination& exam_;
    GraphMesh& mesh_;
    const RecordedSearch& search_ = exam_.search;
    double tolerance_ = toleranceOf(mesh_);
    /// From the start to the goal, each moved onto the mesh.
    std::vector<MeshPlace> corners_;
};

/// An engine looks for the mesh only a little way around each end, and rightly fails without it. So
/// may a search of another kind, such as one that keeps its agent out of some areas.
void judgeMissingLine(Examination& exam, GraphMesh& mesh) {
    const RecordedSearch& search = exam.search;
    const auto isOffMesh = [&](GraphPoint point) {
        const auto faces = mesh.lookup().facesAt(MeshPoint::of(point, mesh.up()), 0);
        return faces.empty() || faces.front().distance > toleranceOf(mesh) ||
               faces.front().heightGap > mesh.lookup().typicalSide();
    };
    if (!search.otherAlgorithm.empty() || isOffMesh(startPointOf(search)) ||
        isOffMesh(goalPointOf(search))) {
        exam.log.skip(FindingKind::FalseNoPath);
        return;
    }
    const ShortestLine best = findShortestLine(mesh, startPointOf(search), goalPointOf(search),
                                               exam.context.reruns.progress());
    if (best.line && best.isCertain) exam.shortestCost = best.line->length;
}

} // namespace

void findLineSymptoms(Examination& exam) {
    const RecordedSearch& search = exam.search;
    const bool missesLine = search.deniesPath() && search.events.empty() && exam.shortestCost &&
                            (search.startPoint || search.goalPoint);
    GraphMesh* mesh = missesLine || !search.corners.empty()
                          ? exam.context.reruns.meshOf(exam.rules.sharedMap())
                          : nullptr;
    if (mesh == nullptr) return;
    if (missesLine) return judgeMissingLine(exam, *mesh);
    exam.line.emplace();
    LineCheck(exam, *mesh).run();
}

} // namespace pathscope::detail
