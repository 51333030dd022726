package io.cairn.input;

import java.io.IOException;
import java.util.function.Predicate;

/** A few records of a sample, each of which stands for {@code weight} records of the input. */
public record Window(InputFile file, double weight, Opener opener) {
  /** Reads the records, as often as it is asked. See {@link RecordFormat#open}. */
  public interface Opener {
    Records open(Predicate<String> wanted) throws IOException;
  }
}
