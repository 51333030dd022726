package io.cairn.load;

import io.cairn.cell.ByteView;
import io.cairn.error.CairnException;
import io.cairn.input.BadRecordException;
import io.cairn.input.BrokenInputException;
import io.cairn.input.Piece;
import io.cairn.input.Records;
import io.cairn.load.ReadReport.Problem;
import io.cairn.schema.BadValueException;
import io.cairn.write.RowBinner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at reading a share. It knows positions only within its pieces, and whether a fault is
 * real only if all cuts before them were right: so it reports, and the driver judges.
 */
final class ShareReader {
  private static final String STOPPED = "stopped";
  private static final int PROGRESS_MASK = 0xFFF;

  private final LoadWork work;
  private final int share;
  private final RowBinner.Sink bins;
  private final Task task;
  private final RowBinner binner;
  private final RejectLog rejects;
  private final int first;
  private final int end;
  private final List<Long> lengths = new ArrayList<>();
  private final Survey seen = new Survey();
  private long records;
  private @Nullable Problem problem;
  private @Nullable Survey survey;

  ShareReader(LoadWork work, int share, RowBinner.Sink bins, Task task) {
    this.work = work;
    this.share = share;
    this.bins = bins;
    this.task = task;
    this.binner = new RowBinner(work.binning.bins(), bins);
    this.rejects = new RejectLog(task.scratch());
    this.first = work.pieces.firstPieces().get(share);
    this.end = work.pieces.firstPieces().get(share + 1);
  }

  void run() throws IOException {
    // The driver never looks past the first share that stopped.
    if (task.scratch().list(STOPPED).stream().anyMatch(name -> Integer.parseInt(name) < share)) {
      stopWriters();
      return;
    }
    try (rejects) {
      for (int number = first; number < end && !hasStopped(); number++) {
        readPiece(number);
      }
    }
    if (hasStopped() || survey != null) {
      stopWriters();
    } else {
      binner.flush();
    }
    task.scratch()
        .post(
            ReadReport.name(share),
            new ReadReport(lengths, records, rejects.name(), problem, survey, seen));
    if (hasStopped()) {
      task.scratch().post(STOPPED + "/" + share, share);
    }
    task.count(Task.Counter.RECORDS_READ, records);
    task.count(Task.Counter.RECORDS_REJECTED, rejects.count());
  }

  private boolean hasStopped() {
    return problem != null || rejects.count() > work.maxBadRecords;
  }

  private void stopWriters() throws IOException {
    for (int writer = 0; writer < work.writerCount(); writer++) {
      bins.accept(LoadWork.stopBin(writer), new ByteView());
    }
  }

  private void readPiece(int number) throws IOException {
    Piece piece = work.piece(number);
    try (Records reader = work.format.open(piece, work.conversion::isWanted, task.conf())) {
      try {
        if (survey == null) {
          convert(number, reader);
        }
        if (survey != null) {
          survey(number, reader, survey);
        }
      } catch (BrokenInputException e) {
        problem =
            new Problem(reader.position(), String.valueOf(e.getMessage()), e.endsInsideRecord());
      }
      if (!hasStopped()) {
        lengths.add(reader.position());
      }
    } catch (CairnException e) {
      problem = new Problem(0, String.valueOf(e.getMessage()), false);
    }
  }

  private void convert(int number, Records reader) throws IOException {
    Piece piece = work.piece(number);
    Conversion.Converter converter = work.conversion.open(piece.file(), reader, false);
    long origin = (long) number << LoadWork.POSITION_BITS;
    while (next(number, reader)) {
      try {
        binner.add(converter.convert(origin | reader.position()));
      } catch (BadRecordException | BadValueException e) {
        rejects.add(number, reader, String.valueOf(e.getMessage()));
        if (hasStopped()) {
          return;
        }
      } catch (Surprise e) {
        survey = new Survey();
        work.conversion.surveyor(piece.file(), reader, survey).observe();
        return;
      }
    }
    converter.addKindsTo(seen);
  }

  private void survey(int number, Records reader, Survey into) throws IOException {
    Surveyor surveyor = work.conversion.surveyor(work.piece(number).file(), reader, into);
    while (next(number, reader)) {
      surveyor.observe();
    }
  }

  private boolean next(int number, Records reader) throws IOException {
    if (!reader.next()) {
      return false;
    }
    if ((++records & PROGRESS_MASK) == 0) {
      task.progress((number - first + reader.progress()) / (end - first));
    }
    return true;
  }
}
