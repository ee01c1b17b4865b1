#pragma once

#include "storage/sequence.h"
#include "types/oid.h"

namespace pgwisp::catalog {

class Transaction;

/// Reads a sequence's counter under a lock so weak that ALTER SEQUENCE may be replacing it.
storage::SequenceState read_sequence(Transaction& transaction, Oid sequence);

}  // namespace pgwisp::catalog
