package io.cairn.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.api.Filter;
import io.cairn.api.KeyValue;
import io.cairn.api.Operation;
import io.cairn.api.Row;
import io.cairn.api.Rows;
import io.cairn.cell.ByteString;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.apache.hadoop.hbase.client.Append;
import org.apache.hadoop.hbase.client.CheckAndMutate;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Increment;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.PageFilter;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The same random operations give the same answers from HBase and from an open Cairn table. */
@ExtendWith(SharedHBase.class)
final class SameAsHBaseIT {
  private static final int OPERATIONS = 1500;

  static LongStream seeds() {
    return Seeds.orFirst(2);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void operationsGiveEqualAnswers(long seed, MiniHBase hbase, @TempDir Path scratch)
      throws Exception {
    // Timestamps are drawn around multiples of a period, so the clock starts at a multiple too.
    AtomicLong clock = new AtomicLong(System.currentTimeMillis() / 3000 * 3000);
    RandomRequests random = new RandomRequests(new Random(seed), clock::get);
    try (TwinTables tables = new TwinTables(hbase, "twin" + seed, scratch, random, clock::get)) {
      Session session = new Session(tables, random);
      for (int step = 0; step < OPERATIONS; step++) {
        clock.incrementAndGet();
        session.step();
      }
      assertThat(session.comparedCells).isGreaterThan(OPERATIONS);
    }
  }

  private static final class Session {
    private final TwinTables tables;
    private final RandomRequests random;
    private final Map<String, List<String>> pastOfRows = new HashMap<>();
    private long comparedCells;

    Session(TwinTables tables, RandomRequests random) {
      this.tables = tables;
      this.random = random;
    }

    void step() throws IOException, InterruptedException {
      int lot = random.below(200);
      if (lot < 60) {
        mutate();
      } else if (lot < 75) {
        checkAndMutate();
      } else if (lot < 85) {
        batch();
      } else if (lot < 120) {
        get();
      } else if (lot < 125) {
        multiGet();
      } else if (lot < 190) {
        var scan = random.scan();
        compare(scan.hbase(), scan.cairn());
      } else if (lot < 195) {
        page();
      } else {
        rearrange();
      }
    }

    private void mutate() throws IOException {
      var mutation = random.mutation(random.row());
      note(mutation.cairn());
      List<String> cairn = lines(tables.cairn().batch(List.of(mutation.cairn())));
      Result hbase = Result.EMPTY_RESULT;
      if (mutation.hbase() instanceof Put put) {
        tables.hbase().put(put);
      } else if (mutation.hbase() instanceof Delete delete) {
        tables.hbase().delete(delete);
      } else if (mutation.hbase() instanceof Increment increment) {
        hbase = tables.hbase().increment(increment);
      } else {
        hbase = tables.hbase().append((Append) mutation.hbase());
      }
      compare(mutation.cairn(), cairn, CellLines.of(hbase));
    }

    private void checkAndMutate() throws IOException {
      byte[] row = random.row();
      var check = random.check(row);
      var mutation = random.mutation(row);
      CheckAndMutate request = complete(check.hbase(), mutation.hbase());
      boolean passed = tables.hbase().checkAndMutate(request).isSuccess();
      assertThat(tables.cairn().checkAndMutate(check.cairn(), mutation.cairn()))
          .as(() -> describe(check.cairn().get().columns() + " " + request.getFilter(), row))
          .isEqualTo(passed);
      if (passed) {
        note(mutation.cairn());
      }
    }

    private static CheckAndMutate complete(CheckAndMutate.Builder check, Mutation mutation) {
      return mutation instanceof Put put
          ? check.build(put)
          : mutation instanceof Delete delete
              ? check.build(delete)
              : mutation instanceof Increment increment
                  ? check.build(increment)
                  : check.build((Append) mutation);
    }

    /** Each of its operations has a row of its own, for HBase keeps no order among them. */
    private void batch() throws IOException, InterruptedException {
      List<org.apache.hadoop.hbase.client.Row> hbase = new ArrayList<>();
      List<Operation> cairn = new ArrayList<>();
      for (byte[] row : random.distinctRows(2 + random.below(8))) {
        var operation = random.oneIn(5) ? random.get(row) : random.mutation(row);
        hbase.add(operation.hbase());
        cairn.add(operation.cairn());
        note(operation.cairn());
      }
      Result[] results = new Result[hbase.size()];
      tables.hbase().batch(hbase, results);
      compare(hbase, lines(tables.cairn().batch(cairn)), CellLines.of(results));
    }

    private void get() throws IOException {
      var get = random.get(Bytes.add(random.row(), random.oneIn(8) ? random.value() : new byte[0]));
      Result expected = tables.hbase().get(get.hbase());
      compare(get.hbase(), lines(List.of(tables.cairn().get(get.cairn()))), CellLines.of(expected));
      assertThat(tables.cairn().exists(get.cairn())).isEqualTo(!expected.isEmpty());
    }

    private void multiGet() throws IOException {
      List<Get> hbase = new ArrayList<>();
      List<io.cairn.api.Get> cairn = new ArrayList<>();
      for (int i = 0; i < 8; i++) {
        var get = random.get(random.row());
        hbase.add(get.hbase());
        cairn.add(get.cairn());
      }
      compare(hbase, lines(tables.cairn().get(cairn)), CellLines.of(tables.hbase().get(hbase)));
    }

    private void page() throws IOException {
      byte[] start = random.row();
      int rows = random.below(6);
      compare(
          new Scan().withStartRow(start).setFilter(new PageFilter(rows)),
          new io.cairn.api.Scan().startAt(start).filter(Filter.page(rows)));
    }

    private void rearrange() throws IOException {
      String event = random.pick(List.of("flush", "flush", "major", "reopen", "split"));
      pastOfRows.values().forEach(past -> past.add(event));
      switch (event) {
        case "flush" -> tables.flush();
        case "major" -> tables.majorCompact();
        case "reopen" -> tables.reopen();
        default -> splitOrMerge(random.row());
      }
      compare(new Scan().readAllVersions(), new io.cairn.api.Scan().allVersions());
    }

    /** Only Cairn's regions change. No answer depends on them. */
    private void splitOrMerge(byte[] key) throws IOException {
      if (random.oneIn(4)) {
        tables.cairn().mergeRegions(new byte[0], key);
      } else {
        tables.cairn().split(key);
      }
    }

    private void compare(Scan hbase, io.cairn.api.Scan cairn) throws IOException {
      try (Rows<Row> rows = tables.cairn().scan(cairn)) {
        compare(hbase, lines(rows.stream().toList()), CellLines.of(tables.hbase(), hbase));
      }
    }

    private void compare(Object request, List<String> cairn, List<String> hbase) {
      comparedCells += hbase.size();
      int at = Arrays.mismatch(cairn.toArray(), hbase.toArray());
      if (at >= 0) {
        String odd =
            (at < cairn.size() && !hbase.contains(cairn.get(at))) || at == hbase.size()
                ? cairn.get(at)
                : hbase.get(at);
        byte[] row = Bytes.toBytesBinary(odd.substring(0, odd.indexOf('\t')));
        CellLines.assertSame(describe(request, row), cairn, hbase);
      }
    }

    private void note(Operation operation) {
      if (operation instanceof io.cairn.api.Mutation) {
        pastOfRows
            .computeIfAbsent(operation.row().toString(), row -> new ArrayList<>())
            .add(
                random.now()
                    + " "
                    + operation
                    + (operation instanceof io.cairn.api.Put put
                        ? put.ttl().map(ttl -> " for " + ttl).orElse("")
                        : ""));
      }
    }

    private String describe(Object request, byte[] row) {
      List<String> past = pastOfRows.getOrDefault(ByteString.wrap(row).toString(), List.of());
      // Too long for the message of a failure.
      System.out.println(String.join("\n", past));
      return "%s at %d in %s".formatted(request, random.now(), tables);
    }

    private static List<String> lines(List<Row> rows) {
      List<String> lines = new ArrayList<>();
      for (Row row : rows) {
        for (KeyValue cell : row.cells()) {
          lines.add(
              "%s\t%s:%s\t%d\tPut\t%s"
                  .formatted(
                      row.key(), cell.family(), cell.qualifier(), cell.timestamp(), cell.value()));
        }
      }
      return lines;
    }
  }
}
