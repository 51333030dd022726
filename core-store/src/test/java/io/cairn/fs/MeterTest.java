package io.cairn.fs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.junit.jupiter.api.Test;

class MeterTest {
  @Test
  void piecesCountByTheirSizeAndNeverGoBack() {
    List<Double> heard = new ArrayList<>();
    Meter meter = new Meter(8, heard::add);
    DoubleConsumer small = meter.piece(2);
    DoubleConsumer large = meter.piece(6);

    large.accept(0.5);
    small.accept(7);
    large.accept(0.25);
    small.accept(1);
    large.accept(1);

    assertThat(heard).containsExactly(0.375, 0.625, 1.0);
  }
}
