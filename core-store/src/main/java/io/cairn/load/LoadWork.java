package io.cairn.load;

import io.cairn.input.Piece;
import io.cairn.input.RecordFormat;
import io.cairn.table.Family;
import io.cairn.write.Binning;
import io.cairn.write.RowBinner;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** One run of a load: readers pack and bin the records of pieces, writers sort bins into HFiles. */
final class LoadWork implements Work {
  private static final long serialVersionUID = 1L;

  /** An origin is a piece's number above a position in that piece. */
  static final int POSITION_BITS = 40;

  final RecordFormat format;
  final Conversion conversion;
  final Pieces pieces;
  final Binning binning;
  final List<Family> families;
  final long timestamp;
  final long maxBadRecords;

  private final int[] writers;

  LoadWork(
      RecordFormat format,
      Conversion conversion,
      Pieces pieces,
      Binning binning,
      List<Family> families,
      long timestamp,
      long maxBadRecords) {
    this.format = format;
    this.conversion = conversion;
    this.pieces = pieces;
    this.binning = binning;
    this.families = families;
    this.timestamp = timestamp;
    this.maxBadRecords = maxBadRecords;
    this.writers = binning.tasksOfBins();
  }

  /** A bin that comes before all others; a chunk in it tells a writer that the run is in vain. */
  static int stopBin(int writer) {
    return -1 - writer;
  }

  Piece piece(int number) {
    return pieces.list().get(number);
  }

  @Override
  public List<Path> inputs() {
    return pieces.list().stream().map(piece -> piece.file().path().getParent()).distinct().toList();
  }

  @Override
  public List<Share> shares() {
    return pieces.shares();
  }

  @Override
  public long mostSentBytes() {
    return pieces.mostSentBytes();
  }

  @Override
  public void read(int share, RowBinner.Sink bins, Task task) throws IOException {
    new ShareReader(this, share, bins, task).run();
  }

  @Override
  public int writerCount() {
    return binning.taskCount();
  }

  @Override
  public int writerOf(int bin) {
    return bin < 0 ? stopBin(bin) : writers[bin];
  }

  @Override
  public Writer writer(int index, Task task) throws IOException {
    return new BinWriter(
        new WritePlan(conversion.layout(), families, binning.regions(), timestamp), index, task);
  }
}
