package io.cairn.it.faults;

import java.util.function.Predicate;

/** What can happen at a call. Each goes only with the calls at which it makes a difference. */
enum Fault {
  /** The call throws, and does nothing. */
  ERROR(call -> true),
  /** The call returns false, and does nothing. */
  REFUSAL(Call::canBeRefused),
  /** The call takes effect, and then throws. */
  LOST_ANSWER(Call::changesDisk),
  /** The same, and the next call fails too: the one that would have found out. */
  OUTAGE(call -> call == Call.RENAME || call == Call.SYNC || call == Call.CLOSE),
  /** Half of a write gets through, and from then on nothing that needs space. */
  FULL_DISK(Call::needsSpace),
  /** The process dies before the call, and all that was not synced is forgotten. */
  POWER_CUT(Call::changesDisk),
  /** The same, but a part of that is kept. */
  TORN_POWER_CUT(call -> call == Call.SYNC || call == Call.CLOSE),
  /** The process stands still before the call, while a {@link Rival} has the table. */
  STALL(call -> call != Call.READ && call != Call.WRITE),
  /** The same for so long that the rival's vacuum gives its work up. */
  LONG_STALL(call -> call != Call.READ && call != Call.WRITE);

  @SuppressWarnings("ImmutableEnumChecker")
  private final Predicate<Call> calls;

  Fault(Predicate<Call> calls) {
    this.calls = calls;
  }

  boolean canStrike(Call call) {
    return calls.test(call);
  }

  boolean isCrash() {
    return this == POWER_CUT || this == TORN_POWER_CUT;
  }

  boolean isStall() {
    return this == STALL || this == LONG_STALL;
  }
}
