#include "storage/indexes/box_index.h"

#include <algorithm>
#include <array>
#include <bit>

#include "runtime/interrupts.h"

namespace pgwisp::storage {
namespace {

/// The place of a column's first dimension among those of the index.
std::size_t first_dimension(const IndexDefinition& definition, std::size_t column) {
  std::size_t first = 0;
  for (const KeyColumn& earlier : std::span(definition.columns).first(column)) first += earlier.boxes->dimensions;
  return first;
}

std::vector<BoxExtent> box_of(std::span<const std::uint64_t> sketch) {
  std::vector<BoxExtent> box(sketch.size() / 2);
  for (std::size_t dimension = 0; dimension < box.size(); ++dimension)
    box[dimension] = {std::bit_cast<double>(sketch[2 * dimension]), std::bit_cast<double>(sketch[2 * dimension + 1])};
  return box;
}

/// What a search asks of one of the index's dimensions.
struct DimensionReach {
  std::size_t dimension;
  BoxReach reach;
};

/// Walks the parts of a tree whose bounds have the reach. With a `Measure` the nearest come first. Otherwise rows come
/// a chunk at a time, so that a small result has the table's order, and a LIMIT never waits for a large one.
class BoxMatches final : public Candidates {
 public:
  using Measure = std::function<double(Box)>;

  BoxMatches(const BoxTree& tree, std::vector<DimensionReach> reach, Measure measure)
      : tree_(tree), reach_(std::move(reach)), measure_(std::move(measure)) {
    consider(tree_.root(), true);
  }

  Candidate next() override {
    if (measure_) return walk();
    if (chunk_.empty()) {
      while (const RowId row = chunk_.size() < chunk_size ? walk().row : no_row) chunk_.push_back(row);
      std::ranges::sort(chunk_, std::greater());
      if (chunk_.empty()) return {};
    }
    const RowId row = chunk_.back();
    chunk_.pop_back();
    return {row};
  }
  bool is_exact() const override { return false; }

 private:
  static constexpr std::size_t chunk_size = 256;

  struct Pending {
    double least_distance;
    const BoxNode* node;
    bool is_subtree;
  };

  Candidate walk() {
    while (!pending_.empty()) {
      check_interrupts();
      if (measure_) std::ranges::pop_heap(pending_, std::greater(), &Pending::least_distance);
      const auto [least_distance, node, is_subtree] = pending_.back();
      pending_.pop_back();
      if (!is_subtree) return {node->row, least_distance};
      consider(node->children[1], true);
      consider(node, false);
      consider(node->children[0], true);
    }
    return {};
  }

  void consider(const BoxNode* node, bool is_subtree) {
    if (node == nullptr) return;
    const Box box = is_subtree ? node->bounds() : node->box();
    for (const auto& [dimension, reach] : reach_) {
      if (!reach.is_met_by(box[dimension])) return;
    }
    pending_.push_back({measure_ ? measure_(box) : 0, node, is_subtree});
    if (measure_) std::ranges::push_heap(pending_, std::greater(), &Pending::least_distance);
  }

  const BoxTree tree_;
  const std::vector<DimensionReach> reach_;
  const Measure measure_;
  /// A stack, or with a measure a heap.
  std::vector<Pending> pending_;
  /// The next row is the last.
  std::vector<RowId> chunk_;
};

BoxMatches::Measure measure_from(const IndexDefinition& definition, KeyOrigin origin) {
  const auto least_distance = definition.columns[origin.column].boxes->least_distance;
  if (least_distance == nullptr) return nullptr;
  return [least_distance, origin, first = first_dimension(definition, origin.column)](Box box) {
    return least_distance(&box[first], origin.value);
  };
}

}  // namespace

std::unique_ptr<Candidates> BoxIndex::search(std::span<const KeyCondition> conditions,
                                             std::optional<KeyOrigin> origin) const {
  std::vector<DimensionReach> reach;
  reach.reserve(conditions.size() * BoxSupport::max_dimensions);
  for (const KeyCondition& condition : conditions) {
    const KeyColumn& column = definition().columns[condition.column];
    std::array<BoxReach, BoxSupport::max_dimensions> wanted;
    column.boxes->reach(condition.strategy, condition.operand, {column.ops, column.collation}, wanted.data());
    std::size_t dimension = first_dimension(definition(), condition.column);
    for (const BoxReach& one : std::span(wanted).first(column.boxes->dimensions)) reach.push_back({dimension++, one});
  }
  SharedHold hold(latch());
  const BoxTree boxes(boxes_);
  hold.unlock();
  return std::make_unique<BoxMatches>(boxes, std::move(reach), origin ? measure_from(definition(), *origin) : nullptr);
}

SketchedIndex::Sketch BoxIndex::sketch_of(std::span<const Datum> key) const {
  Sketch sketch;
  sketch.reserve(2 * BoxSupport::max_dimensions * key.size());
  for (std::size_t place = 0; place < key.size(); ++place) {
    const KeyColumn& column = definition().columns[place];
    std::array<BoxExtent, BoxSupport::max_dimensions> box;
    if (!key[place].is_null()) column.boxes->box(key[place], {column.ops, column.collation}, box.data());
    for (const BoxExtent& extent : std::span(box).first(column.boxes->dimensions)) {
      sketch.push_back(std::bit_cast<std::uint64_t>(extent.low));
      sketch.push_back(std::bit_cast<std::uint64_t>(extent.high));
    }
  }
  return sketch;
}

void BoxIndex::add_entries(const Sketch& sketch, RowId row) {
  const std::vector<BoxExtent> box = box_of(sketch);
  const Hold hold(latch());
  boxes_.insert(box, row);
}

void BoxIndex::remove_entries(const Sketch& sketch, RowId row) { boxes_.erase(box_of(sketch), row); }

}  // namespace pgwisp::storage
