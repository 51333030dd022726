package io.cairn.load;

import io.cairn.error.CairnException;
import io.cairn.input.Piece;
import io.cairn.load.ReadReport.Problem;
import io.cairn.load.RejectLog.Reject;
import java.io.IOException;
import java.util.Locale;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The readers' reports, judged in the order of the input. The first piece of a file starts at a
 * record, and so does any piece after one that ended at a record: so everything up to the first
 * problem is true, and gives the line numbers.
 */
final class ReadOutcome {
  private final LoadWork work;
  private final Consumer<String> onReject;

  /** For each piece, the lines or rows of its file that come before it. */
  private final long[] positionsBefore;

  private final Survey seen = new Survey();
  private long records;
  private long rejected;
  private String firstReject = "";
  private int miscutPiece = -1;
  private @Nullable Survey surprises;

  private ReadOutcome(LoadWork work, Consumer<String> onReject) {
    this.work = work;
    this.onReject = onReject;
    this.positionsBefore = new long[work.pieces.list().size() + 1];
  }

  /**
   * Gathers the rejected records in a folder.
   *
   * @throws CairnException for the first fault in the input that the load may not skip
   */
  static ReadOutcome judge(LoadWork work, Scratch scratch, Path rejects, Consumer<String> onReject)
      throws IOException {
    ReadOutcome outcome = new ReadOutcome(work, onReject);
    try (RejectFolder folder =
        new RejectFolder(scratch.fs(), rejects, work.format.rejectSuffix())) {
      for (int share = 0; share < work.shares().size() && outcome.miscutPiece < 0; share++) {
        ReadReport report = scratch.read(ReadReport.name(share), ReadReport.class);
        int piece = outcome.count(work.pieces.firstPieces().get(share), report);
        if (report.rejects() != null) {
          RejectLog.read(scratch, report.rejects(), reject -> outcome.reject(reject, folder));
        }
        if (report.problem() != null) {
          outcome.stop(piece, report.problem());
        }
      }
    }
    if (outcome.isFinal() && outcome.rejected > 0 && outcome.rejected == outcome.records) {
      throw new CairnException("every record is bad. The first: " + outcome.firstReject);
    }
    return outcome;
  }

  /** Returns the first piece that the report has not finished. */
  private int count(int firstPiece, ReadReport report) {
    int number = firstPiece;
    for (long length : report.lengths()) {
      boolean lastOfFile =
          number + 1 == work.pieces.list().size() || work.piece(number + 1).start() == 0;
      positionsBefore[number + 1] = lastOfFile ? 0 : positionsBefore[number] + length;
      number++;
    }
    records += report.records();
    seen.addAll(report.seen());
    if (report.survey() != null) {
      surprises = surprises == null ? new Survey() : surprises;
      surprises.addAll(report.survey());
    }
    return number;
  }

  private void reject(Reject reject, RejectFolder folder) throws IOException {
    String message = place(reject.piece(), reject.position()) + ": " + reject.reason();
    firstReject = rejected++ == 0 ? message : firstReject;
    if (rejected > work.maxBadRecords) {
      throw new CairnException(
          rejected == 1
              ? message
              : String.format(
                  Locale.ROOT,
                  "there are more than %,d bad records. The first: %s",
                  work.maxBadRecords,
                  firstReject));
    }
    folder.add(work.piece(reject.piece()).file(), reject, message);
    onReject.accept(message);
  }

  private void stop(int piece, Problem problem) {
    if (problem.endsInsideRecord() && !work.piece(piece).isLast()) {
      miscutPiece = piece;
    } else if (problem.position() == 0) {
      throw new CairnException(problem.reason());
    } else {
      throw new CairnException(place(piece, problem.position()) + ": " + problem.reason());
    }
  }

  /** The place of a row, from the origin that it was packed with. */
  String place(long origin) {
    long position = origin & ((1L << LoadWork.POSITION_BITS) - 1);
    return place((int) (origin >>> LoadWork.POSITION_BITS), position);
  }

  private String place(int number, long position) {
    Piece piece = work.piece(number);
    return "%s, %s %s"
        .formatted(piece.file(), work.format.positionName(), positionsBefore[number] + position);
  }

  /** Whether the run read the input as it is; if not, the writers have written nothing. */
  boolean isFinal() {
    return miscutPiece < 0 && surprises == null;
  }

  /** The piece whose end is not a record's, or -1. */
  int miscutPiece() {
    return miscutPiece;
  }

  /** What the records held that the plan did not foresee. */
  Survey surprises() {
    return surprises == null ? new Survey() : surprises;
  }

  /** After a final run, the kinds of value that the inferred columns really have. */
  Survey seen() {
    return seen;
  }

  long records() {
    return records;
  }

  long rejected() {
    return rejected;
  }
}
