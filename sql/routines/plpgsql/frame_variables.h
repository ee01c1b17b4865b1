#pragma once

#include "sql/bind/binder.h"
#include "sql/routines/plpgsql/program.h"

namespace pgwisp::plpgsql {

/// What a piece of SQL reads of a frame: input n is its parameter n.
struct Inputs {
  struct Input {
    Target source;
    bound::ValueType type;
    bool is_scalar = false;
    /// For a field: its number in the shape that the variable had last.
    int field = -1;
    ShapePtr shape;
    /// If it is an array, nothing that reads it can give it on whole.
    bool is_only_inspected = false;

    Datum scalar(Frame& frame) const {
      Cell& cell = frame.cell(source.variable);
      return is_only_inspected ? cell.get_as_it_lies() : cell.get();
    }
  };

  /// Finds the inputs that are only inspected by these expressions, which are all that read them.
  void note_readers(const bound::ExprList& expressions, StatementContext& context);

  /// In the frame's scratch. Raises 42804 if a value is no longer of the type that it was bound with.
  std::span<Datum> load(Frame& frame, StatementContext& context);
  /// The same, for values that are used at once: they last until the next call.
  std::span<const Datum> peek(Frame& frame, StatementContext& context) {
    Datum* value = peeked.data();
    for (const Input& input : list) {
      if (input.is_scalar) {
        *value++ = input.scalar(frame);
      } else if (input.field >= 0 && input.shape == frame.shape(input.source.variable)) {
        *value++ = frame.field(input.source.variable, input.field);
      } else {
        return load(frame, context);
      }
    }
    return peeked;
  }

  std::vector<Input> list;
  /// As long as `list`.
  std::vector<Datum> peeked;

 private:
  Datum load_from_row(Input& input, Frame& frame, StatementContext& context);
};

/// Offers the binder the transition tables of a trigger, and no names.
class TransitionTables : public Variables {
 public:
  explicit TransitionTables(const Program& program) : trigger_(program.trigger()) {}
  virtual ~TransitionTables() = default;

  bound::ExprPtr find(std::span<const std::string_view>, int) override { return nullptr; }
  bool conflicts_with_columns() const override { return false; }
  std::optional<bound::TransitionSource> find_transition_table(std::string_view name) const override;

 private:
  const TriggerScope trigger_;
};

/// Offers it a scope's variables too, and notes in `inputs` those that it takes.
class FrameVariables final : public TransitionTables {
 public:
  FrameVariables(const Program& program, Frame& frame, const Name* scope, Inputs& inputs, StatementContext& context)
      : TransitionTables(program),
        body_(program.body()),
        frame_(frame),
        scope_(scope),
        inputs_(inputs),
        context_(context) {}

  bound::ExprPtr find(std::span<const std::string_view> names, int location) override;
  void note_query(const bound::Query& query) override;
  bool hides_columns() const override { return body_.conflict == Conflict::use_variable; }
  bool conflicts_with_columns() const override { return body_.conflict == Conflict::error; }

 private:
  bound::ExprPtr input(Inputs::Input wanted, int location);

  const Body& body_;
  Frame& frame_;
  const Name* scope_;
  Inputs& inputs_;
  StatementContext& context_;
};

}  // namespace pgwisp::plpgsql
