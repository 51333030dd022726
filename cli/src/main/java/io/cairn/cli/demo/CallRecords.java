package io.cairn.cli.demo;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * Generates a month of phone calls, 20 for each number, in random order and constant memory. The
 * key is the caller's 11 digits, {@code _} and the 13 digits of the start time, and never repeats.
 * The same row count and seed give the same bytes.
 */
public final class CallRecords {
  public static final String KEY = "id";
  public static final String DDL =
      "id string, callee string, cell int, charge double, city string, kind string,"
          + " roaming boolean, secs int, start bigint";
  public static final List<String> COLUMNS =
      Arrays.stream(DDL.split(", ")).map(column -> column.split(" ")[0]).toList();
  public static final long DEFAULT_SEED = 1;

  /** How the lines are laid out. No value needs quoting in either. */
  public enum Format {
    /** Commas, and a header line. */
    CSV,
    /** Tabs, and no header line. */
    TSV
  }

  private static final int CALLS_PER_NUMBER = 20;
  private static final long FIRST_NUMBER = 13_000_000_000L;
  private static final long NUMBER_COUNT = 7_000_000_000L;

  /** Shares no factor with {@link #NUMBER_COUNT}, so its multiples visit each number once. */
  private static final long NUMBER_STRIDE = 2_654_435_761L;

  private static final long MOST_ROWS = Long.MAX_VALUE / NUMBER_STRIDE * CALLS_PER_NUMBER;
  private static final long MONTH_START_MILLIS = 1_704_067_200_000L;
  private static final long MILLIS_PER_CALL = 31 * 86_400_000L / CALLS_PER_NUMBER;
  private static final int CONTACTS_PER_NUMBER = 16;
  private static final int CELLS_PER_CITY = 1000;
  private static final int LONGEST_LINE = 128;
  private static final String[] CITIES =
      ("Shanghai Beijing Shenzhen Guangzhou Chengdu Tianjin Wuhan Chongqing Hangzhou Nanjing"
              + " Shenyang Suzhou Qingdao Harbin Jinan Dalian Kunming Changsha Xiamen Hefei"
              + " Fuzhou Ningbo Taiyuan Lanzhou")
          .split(" ");

  private final long rows;
  private final long seed;
  private final byte separator;
  private final int halfBits;
  private final byte[] buffer = new byte[1 << 16];
  private int length;

  private CallRecords(long rows, long seed, Format format) {
    if (rows < 0 || rows > MOST_ROWS) {
      throw new IllegalArgumentException("the row count must be from 0 to " + MOST_ROWS);
    }
    this.rows = rows;
    this.seed = mix(seed + 1);
    this.separator = (byte) (format == Format.CSV ? ',' : '\t');
    this.halfBits = (Long.SIZE - Long.numberOfLeadingZeros(rows) + 1) / 2;
  }

  /** Writes {@code rows} calls to a file, replacing what it held. */
  public static void write(Path file, long rows, long seed, Format format) throws IOException {
    CallRecords calls = new CallRecords(rows, seed, format);
    try (OutputStream out = Files.newOutputStream(file)) {
      if (format == Format.CSV) {
        out.write((String.join(",", COLUMNS) + "\n").getBytes(US_ASCII));
      }
      calls.writeTo(out);
    }
  }

  private void writeTo(OutputStream out) throws IOException {
    for (long line = 0; line < rows; line++) {
      appendCall(shuffle(line));
      if (length > buffer.length - LONGEST_LINE) {
        out.write(buffer, 0, length);
        length = 0;
      }
    }
    out.write(buffer, 0, length);
  }

  /** A permutation of the row numbers: a Feistel network, repeated until it lands in range. */
  private long shuffle(long line) {
    long mask = (1L << halfBits) - 1;
    long call = line;
    do {
      long left = call >>> halfBits;
      long right = call & mask;
      for (int round = 0; round < 4; round++) {
        long next = left ^ (mix(seed + (right << 2 | round)) & mask);
        left = right;
        right = next;
      }
      call = left << halfBits | right;
    } while (call >= rows);
    return call;
  }

  private void appendCall(long call) {
    long subscriber = call / CALLS_PER_NUMBER;
    long start =
        MONTH_START_MILLIS
            + call % CALLS_PER_NUMBER * MILLIS_PER_CALL
            + draw(call, 0, MILLIS_PER_CALL);
    long contact = subscriber * CONTACTS_PER_NUMBER + skewed(call, 1, CONTACTS_PER_NUMBER);
    boolean roaming = draw(call, 2, 100) < 8;
    int city = roaming ? skewed(call, 3, CITIES.length) : skewed(subscriber, 4, CITIES.length);
    long kind = draw(call, 5, 100);
    long secs = 1L + skewed(call, 6, 1 + skewed(call, 7, 3600));
    long cents = (secs * (kind < 80 ? 15 : 40) + 59) / 60 * (roaming ? 3 : 1);

    digits(FIRST_NUMBER + subscriber * NUMBER_STRIDE % NUMBER_COUNT).put('_');
    digits(start).put(separator);
    digits(FIRST_NUMBER + draw(contact, 8, NUMBER_COUNT)).put(separator);
    digits((city + 10L) * CELLS_PER_CITY + draw(call, 9, CELLS_PER_CITY)).put(separator);
    digits(cents / 100).put('.').digits(cents / 10 % 10).digits(cents % 10).put(separator);
    text(CITIES[city]).put(separator);
    text(kind < 80 ? "voice" : kind < 95 ? "video" : "conference").put(separator);
    text(roaming ? "true" : "false").put(separator);
    digits(secs).put(separator);
    digits(start).put('\n');
  }

  /** A number below {@code bound} that depends only on the seed, the item and the question. */
  private long draw(long item, int question, long bound) {
    return (mix(mix(seed + question) + item) >>> 1) % bound;
  }

  /** Like {@link #draw}, with small numbers more common than large ones. */
  private int skewed(long item, int question, int bound) {
    long unit = draw(item, question, 1 << 20);
    return (int) ((unit * unit * bound) >>> 40);
  }

  /** The finalizer of SplitMix64. */
  private static long mix(long value) {
    long z = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
    z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
    return z ^ (z >>> 31);
  }

  private CallRecords digits(long value) {
    int end = length + 1;
    for (long limit = 10; limit <= value; limit *= 10) {
      end++;
    }
    long rest = value;
    for (int i = end - 1; i >= length; i--) {
      buffer[i] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
    length = end;
    return this;
  }

  private CallRecords text(String ascii) {
    for (int i = 0; i < ascii.length(); i++) {
      put(ascii.charAt(i));
    }
    return this;
  }

  private CallRecords put(int character) {
    buffer[length++] = (byte) character;
    return this;
  }
}
