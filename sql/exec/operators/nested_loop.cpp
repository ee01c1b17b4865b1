#include "sql/exec/operators/join.h"
#include "sql/exec/rows/saved_rows.h"

namespace pgwisp::exec {
namespace {

struct NestedLoop final : Operator {
  class State final : public Cursor {
   public:
    State(const NestedLoop& plan, Run& run)
        : plan_(plan), run_(run), outer_(plan.inputs[0]->open(run)), inner_(plan.inputs[1]->open(run)) {}

    void start() override {
      has_matched_ = false;
      outer_.start();
    }

    bool next() override {
      if (has_matched_ && inner_.next()) return true;
      has_matched_ = false;
      while (outer_.next()) {
        inner_.start();
        if (inner_.next()) {
          if (plan_.type == JoinType::anti) continue;
          has_matched_ = plan_.type != JoinType::semi;
          return true;
        }
        if (plan_.type == JoinType::left || plan_.type == JoinType::anti) {
          set_null(run_, plan_.inner_carried);
          return true;
        }
      }
      return false;
    }

   private:
    const NestedLoop& plan_;
    Run& run_;
    Cursor& outer_;
    Cursor& inner_;
    /// The outer row has had a match, and more are wanted.
    bool has_matched_ = false;
  };

  NestedLoop(JoinType type, OperatorPtr outer, OperatorPtr inner)
      : Operator({std::move(outer), std::move(inner)}), type(type) {}

  void prepare(Compiler& compiler) override {
    inner_carried = compiler.prepare(*inputs[1], compiler.mark()).carried;
    compiler.prepare(*inputs[0]);
  }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }

  JoinType type;
  SlotList inner_carried;
};

struct Lookup final : Operator {
  class State final : public Cursor {
   public:
    State(const Lookup& plan, Run& run) : plan_(plan), run_(run), search_(plan.inputs[0]->open(run)) {}

    void start() override {
      // A hash table that depends on other outer registers may be built again and again, and must earn its place anew.
      if (builds_ > 1) starts_ = rows_ = builds_ = 0;
      const bool hashes = starts_ > plan_.most_starts || rows_ > plan_.most_rows;
      if (hashes && hashed_ == nullptr) hashed_ = &plan_.inputs[1]->open(run_);
      current_ = hashes ? hashed_ : &search_;
      ++starts_;
      const Run::Work before = run_.work;
      current_->start();
      count_work_since(before);
    }

    bool next() override {
      const Run::Work before = run_.work;
      const bool has_row = current_->next();
      count_work_since(before);
      return has_row;
    }

   private:
    void count_work_since(const Run::Work& before) {
      rows_ += run_.work.rows_read - before.rows_read;
      if (current_ == hashed_ && run_.work.tables_built != before.tables_built) ++builds_;
    }

    const Lookup& plan_;
    Run& run_;
    Cursor& search_;
    /// Opened when it is first needed.
    Cursor* hashed_ = nullptr;
    Cursor* current_ = &search_;
    std::int64_t starts_ = 0;
    std::int64_t rows_ = 0;
    std::int64_t builds_ = 0;
  };

  Lookup(OperatorPtr search, OperatorPtr hashed, std::int64_t most_starts, std::int64_t most_rows)
      : Operator({std::move(search), std::move(hashed)}), most_starts(most_starts), most_rows(most_rows) {}

  void prepare(Compiler& compiler) override {
    compiler.prepare_alternative(*inputs[1]);
    compiler.prepare(*inputs[0]);
  }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }

  std::int64_t most_starts;
  std::int64_t most_rows;
};

}  // namespace

OperatorPtr make_nested_loop(JoinType type, OperatorPtr outer, OperatorPtr inner) {
  return std::make_shared<NestedLoop>(type, std::move(outer), std::move(inner));
}

OperatorPtr make_lookup(OperatorPtr search, OperatorPtr hashed, std::int64_t most_starts, std::int64_t most_rows) {
  return std::make_shared<Lookup>(std::move(search), std::move(hashed), most_starts, most_rows);
}

}  // namespace pgwisp::exec
