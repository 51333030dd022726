package io.cairn.write;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted runs of packed rows by a tree of losers: each inner node keeps the run that lost
 * the match there, so a run's next row plays one match on each level.
 */
final class RunMerge implements RowSource {
  private final RowSource[] runs;
  private final @Nullable PackedRow[] heads;

  /** The first bytes of each head's key, which decide most matches, as signed numbers. */
  private final long[] prefixes;

  /** Node n has the children 2n and 2n + 1, and the runs are the nodes from their count on. */
  private final int[] losers;

  private int winner = -1;

  private RunMerge(List<? extends RowSource> runs) {
    this.runs = runs.toArray(RowSource[]::new);
    this.heads = new PackedRow[runs.size()];
    this.prefixes = new long[runs.size()];
    this.losers = new int[runs.size()];
  }

  static RowSource of(List<? extends RowSource> runs) {
    return switch (runs.size()) {
      case 0 -> () -> null;
      case 1 -> runs.get(0);
      default -> new RunMerge(runs);
    };
  }

  @Override
  public @Nullable PackedRow next() throws IOException {
    if (winner < 0) {
      winner = playBelow(1);
    } else if (heads[winner] != null) {
      advance(winner);
      replay();
    }
    return heads[winner];
  }

  private int playBelow(int node) throws IOException {
    if (node >= runs.length) {
      advance(node - runs.length);
      return node - runs.length;
    }
    int left = playBelow(2 * node);
    int right = playBelow(2 * node + 1);
    boolean leftWins = precedes(left, right);
    losers[node] = leftWins ? right : left;
    return leftWins ? left : right;
  }

  private void replay() {
    int best = winner;
    for (int node = (runs.length + best) >>> 1; node > 0; node >>>= 1) {
      int rival = losers[node];
      // No branch could foresee the outcome, so the two are swapped by a mask.
      int swap = (rival ^ best) & (precedes(rival, best) ? -1 : 0);
      losers[node] = rival ^ swap;
      best ^= swap;
    }
    winner = best;
  }

  private void advance(int run) throws IOException {
    PackedRow row = runs[run].next();
    heads[run] = row;
    prefixes[run] = row == null ? Long.MAX_VALUE : row.key().prefix() ^ Long.MIN_VALUE;
  }

  private boolean precedes(int run, int other) {
    if (prefixes[run] != prefixes[other]) {
      return prefixes[run] < prefixes[other];
    }
    PackedRow row = heads[run];
    PackedRow rival = heads[other];
    return row != null && (rival == null || row.compareTo(rival) < 0);
  }
}
