package io.cairn.load;

import io.cairn.fs.Parallel;
import io.cairn.input.BadRecordException;
import io.cairn.input.BrokenInputException;
import io.cairn.input.Records;
import io.cairn.input.Window;
import io.cairn.schema.BadValueException;
import io.cairn.write.KeySample;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;

/** Takes the keys of a sample's records. Faults are passed over: the load itself reports them. */
final class Sampling {
  private static final int WINDOWS_MEASURED = 16;
  private static final int LEAST_STRIDE = 16;
  private static final int ROWS_MEASURED = 64;

  private interface Step {
    void run(Conversion.Converter converter);
  }

  private Sampling() {}

  static KeySample keys(List<Window> windows, Conversion conversion) throws IOException {
    List<List<KeySample.Entry>> entries =
        Parallel.map(
            windows,
            window -> {
              List<KeySample.Entry> keys = new ArrayList<>();
              visit(
                  window,
                  conversion,
                  true,
                  row -> keys.add(new KeySample.Entry(row.key().copy(), window.weight())));
              return keys;
            });
    LongSummaryStatistics lengths = new LongSummaryStatistics();
    // Where windows are few they are large: each is a whole row group of Parquet.
    int stride = Math.max(LEAST_STRIDE, windows.size() / WINDOWS_MEASURED + 1);
    for (int i = 0; i < windows.size(); i += lengths.getCount() == 0 ? 1 : stride) {
      visit(
          windows.get(i),
          conversion,
          false,
          row -> lengths.accept(row.convert(0).bytes().length()));
    }
    return new KeySample(entries.stream().flatMap(List::stream).toList(), lengths.getAverage());
  }

  private static void visit(Window window, Conversion conversion, boolean keysOnly, Step step)
      throws IOException {
    try (Records records =
        window.opener().open(keysOnly ? conversion::isKeyField : conversion::isWanted)) {
      Conversion.Converter converter = conversion.open(window.file(), records, keysOnly);
      for (int count = 0; (keysOnly || count < ROWS_MEASURED) && records.next(); count++) {
        try {
          step.run(converter);
        } catch (BadRecordException | BadValueException | Surprise e) {
          // The next record may be good.
        }
      }
    } catch (BrokenInputException e) {
      // The window ends inside a record.
    }
  }
}
