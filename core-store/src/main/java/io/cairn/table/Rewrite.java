package io.cairn.table;

import io.cairn.cell.KeyRange;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a compaction has made of one key range: files that stand for the rows which some slices hold
 * there. The files take the highest rank of those slices, and the rest of each slice stays.
 *
 * @param anchored see {@link Write#anchored}
 * @param newestDroppedMarker no marker that was left out has a later timestamp; the least {@code
 *     long} if none was
 */
public record Rewrite(
    KeyRange range,
    List<Slice> inputs,
    List<NewFile> outputs,
    boolean anchored,
    long newestDroppedMarker)
    implements Serializable {

  public Rewrite {
    inputs = List.copyOf(inputs);
    outputs = List.copyOf(outputs);
    if (inputs.isEmpty()) {
      throw new IllegalArgumentException("a compaction needs inputs");
    }
  }

  /**
   * Whether the files can replace their inputs in this version without changing a read: the inputs
   * are all live, no slice that stays ranks between them, and none needs a marker that was dropped.
   */
  public boolean fits(Slices live) {
    List<Slice> present = live.overlapping(range);
    return inputs.stream().allMatch(input -> present.stream().anyMatch(s -> isSource(s, input)))
        && present.stream().filter(slice -> !isTaken(slice)).noneMatch(this::isJumped)
        && !uncoversAny(live);
  }

  /** Whether a slice that stays may have a cell which a dropped marker hides. */
  public boolean uncoversAny(Slices live) {
    return newestDroppedMarker != Long.MIN_VALUE
        && live.overlapping(range).stream()
            .anyMatch(slice -> slice.timestamps().min() <= newestDroppedMarker && !isTaken(slice));
  }

  /** The slices that it replaces, as they now are: other compactions may have narrowed them. */
  List<Slice> takenFrom(Slices live) {
    return live.overlapping(range).stream().filter(this::isTaken).toList();
  }

  /** The new slices, and what is left of those taken. */
  List<Slice> replacing(List<Slice> taken, Slices live) {
    List<Slice> slices = new ArrayList<>();
    taken.forEach(slice -> slices.addAll(slice.outside(range)));
    Write write = new Write(rank(), null, List.of(), anchored);
    outputs.forEach(file -> slices.add(file.toSlice(write).withGain(gainOf(file, taken, live))));
    return slices;
  }

  /** A file inherits the gains of its inputs if it alone stands for all their rows. */
  private @Nullable Long gainOf(NewFile output, List<Slice> taken, Slices live) {
    List<Slice> own =
        taken.stream().filter(slice -> slice.file().family().equals(output.family())).toList();
    boolean inherits =
        outputs.stream().filter(file -> file.family().equals(output.family())).count() == 1
            && own.stream().allMatch(slice -> slice.outside(range).isEmpty())
            // Only a recorded gain shows that no row was lost to a TTL.
            && own.stream().anyMatch(slice -> slice.gain() != null);
    return inherits ? Gains.sum(own, live) : null;
  }

  private long rank() {
    return inputs.stream().mapToLong(slice -> slice.write().rank()).max().orElseThrow();
  }

  private boolean isTaken(Slice slice) {
    return inputs.stream().anyMatch(input -> isSource(slice, input));
  }

  private boolean isSource(Slice slice, Slice input) {
    return slice.file().name().equals(input.file().name())
        && slice.write().equals(input.write())
        && slice.range().intersect(range).equals(input.range().intersect(range));
  }

  /** Raising an input to the highest rank must not lift it over a slice that stays. */
  private boolean isJumped(Slice stays) {
    long rank = stays.write().rank();
    return rank <= rank() && inputs.stream().anyMatch(input -> input.write().rank() <= rank);
  }
}
