package io.cairn.input;

import io.cairn.schema.DecimalMark;
import io.cairn.schema.TimeParser;
import io.cairn.schema.ValueParser;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about the input files. A null leaves the matter to the files themselves.
 *
 * @param skipLines how many lines stand above the header
 * @param nullValue text that stands for NULL when it is not quoted, as the empty text always does
 * @param dateFormat a pattern for dates, beside the spellings that need none
 * @param zone the time zone of timestamps that have no offset
 */
public record ReadOptions(
    @Nullable FileFormat format,
    @Nullable Character separator,
    boolean header,
    String encoding,
    int skipLines,
    @Nullable String nullValue,
    DecimalMark decimalMark,
    @Nullable String dateFormat,
    ZoneId zone)
    implements Serializable {

  public static final ReadOptions DEFAULT =
      new ReadOptions(
          null, null, true, "UTF-8", 0, null, DecimalMark.UNSTATED, null, ZoneOffset.UTC);

  public ValueParser valueParser() {
    return new ValueParser(decimalMark, new TimeParser(dateFormat, zone));
  }
}
