package io.cairn.load;

import io.cairn.input.InputFile;
import io.cairn.input.RecordFormat;
import io.cairn.input.Window;
import java.io.IOException;
import java.util.List;

/** Files to load, and what their records mean. */
public abstract sealed class LoadInput permits TypedInput, ImportTsvInput {
  private final List<InputFile> files;

  LoadInput(List<InputFile> files) {
    this.files = List.copyOf(files);
  }

  final List<InputFile> files() {
    return files;
  }

  abstract RecordFormat format();

  /** Finds out from a sample as much as {@link #conversion} needs. */
  abstract Survey survey(List<Window> sample) throws IOException;

  abstract Conversion conversion(Survey survey) throws IOException;
}
