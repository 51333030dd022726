package io.cairn.load;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one reader found.
 *
 * @param lengths the lines or rows in each piece that it read to the end
 * @param rejects the scratch file with its bad records, if there were any
 * @param problem what stopped it, in the piece after those
 * @param survey what the records held from a {@link Surprise} on
 * @param seen the kinds of value in the inferred columns, up to there
 */
record ReadReport(
    List<Long> lengths,
    long records,
    @Nullable String rejects,
    @Nullable Problem problem,
    @Nullable Survey survey,
    Survey seen)
    implements Serializable {

  /**
   * @param position within the piece, or 0 if the reason names its own place
   */
  record Problem(long position, String reason, boolean endsInsideRecord) implements Serializable {}

  static String name(int share) {
    return "read/" + share;
  }
}
