package io.cairn.examples;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.TypedTable;
import io.cairn.api.Endpoint;
import io.cairn.api.Observer;
import io.cairn.api.Put;
import io.cairn.api.Rows;
import io.cairn.api.Summary;
import io.cairn.api.TypedRow;
import io.cairn.api.TypedScan;
import io.cairn.api.Where;
import io.cairn.cell.ByteString;
import io.cairn.cell.SplitPoints;
import io.cairn.schema.Schema;
import io.cairn.store.Counter;
import io.cairn.store.StoreOptions;
import io.cairn.table.Indexes;
import io.cairn.table.TableDescriptor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;

/** An embedded table with an observer, an endpoint and an index: {@code Payroll NEW_TABLE}. */
public final class Payroll {
  private static final int STAFF = 10_000;
  private static final List<String> CITIES = List.of("Bern", "Oslo", "Rome");

  private static final Schema SCHEMA =
      Schema.parse("id string, email string, city string, salary int, set_by string", "id");

  private Payroll() {}

  /** Vetoes a negative salary, and notes who has set any other. */
  private record SalaryRule(String user) implements Observer {
    @Override
    public void beforePut(Put put, Change change) {
      Integer salary = TypedTable.decode(SCHEMA, put).get("salary", Integer.class);
      if (salary != null) {
        if (salary < 0) {
          throw new IllegalArgumentException("the salary of " + put.row() + " is negative");
        }
        put.add("d", "set_by", user);
      }
    }
  }

  public static void main(String[] args) throws IOException {
    Configuration conf = new Configuration();

    TableDescriptor indexed = Indexes.set(TableDescriptor.of(SCHEMA), "email");
    Cairn.create(args[0], conf, indexed, SplitPoints.of(List.of(ByteString.utf8("5"))));

    StoreOptions options = StoreOptions.DEFAULT.withObserver(new SalaryRule("payroll"));
    try (Table table = Cairn.open(args[0], conf, options)) {
      TypedTable staff = table.typed();
      staff.put(madeUpStaff());
      table.flush();

      try {
        staff.put(Map.of("id", "42", "city", "Riga", "salary", -1));
      } catch (IllegalArgumentException veto) {
        System.out.println("refused: " + veto.getMessage());
      }

      try (Rows<TypedRow> found =
          staff.scan(TypedScan.where(Where.equal("email", "42@example.com")))) {
        found.forEach(System.out::println);
      }
      System.out.println("rows found by the index: " + table.counters().get(Counter.INDEX_ROWS));

      System.out.println(staff.call(TypedScan.ALL.select("city"), headcount()));
      Summary oslo = staff.summarize("salary", Where.equal("city", "Oslo"));
      System.out.println("Oslo earns " + oslo.sum() + ", from " + oslo.min() + " to " + oslo.max());
    }
  }

  /** Counts by city in each region, and adds up the regions' counts. */
  private static Endpoint<TypedRow, Map<String, Long>> headcount() {
    return Endpoint.of(
        groupingBy(row -> String.valueOf(row.get("city")), counting()),
        (left, right) -> {
          Map<String, Long> both = new TreeMap<>(left);
          right.forEach((city, count) -> both.merge(city, count, Long::sum));
          return both;
        });
  }

  private static List<Map<String, Object>> madeUpStaff() {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (int i = 0; i < STAFF; i++) {
      rows.add(
          Map.of(
              "id",
              "" + i,
              "email",
              i + "@example.com",
              "city",
              CITIES.get(i % 3),
              "salary",
              3000 + i % 100));
    }
    return rows;
  }
}
