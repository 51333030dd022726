package io.cairn.api;

import static java.util.Objects.requireNonNull;

import io.cairn.cell.KeyRange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A function that runs on each region of a scan, on several threads at once, and whose results are
 * combined in key order.
 *
 * @param <T> raw or typed rows
 * @param <R> the result
 */
public interface Endpoint<T, R> {
  /** The result for one region, from those of its rows that the scan returns. */
  R run(KeyRange region, Rows<T> rows) throws IOException;

  /** One result from those of neighbouring regions, of which the left has the lesser keys. */
  R combine(R left, R right);

  /** Counts the rows. */
  static <T> Endpoint<T, Long> count() {
    return of(Collectors.counting(), Long::sum);
  }

  /** The count, sum, minimum, maximum and average of one number of each row; null is left out. */
  static <T> Endpoint<T, Summary> summary(Function<T, @Nullable Number> number) {
    return of(
        Collectors.reducing(Summary.EMPTY, row -> Summary.of(number.apply(row)), Summary::plus),
        Summary::plus);
  }

  /** Collects the rows of each region, and combines what that gives. */
  static <T, R> Endpoint<T, R> of(Collector<T, ?, R> collector, BinaryOperator<R> combine) {
    return new Endpoint<>() {
      @Override
      public R run(KeyRange region, Rows<T> rows) throws IOException {
        try {
          return rows.stream().collect(collector);
        } catch (UncheckedIOException e) {
          throw requireNonNull(e.getCause());
        }
      }

      @Override
      public R combine(R left, R right) {
        return combine.apply(left, right);
      }
    };
  }
}
