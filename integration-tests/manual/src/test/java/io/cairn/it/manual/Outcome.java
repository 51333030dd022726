package io.cairn.it.manual;

import static org.assertj.core.api.Assertions.assertThat;

/** A program's exit status, and all that it printed. */
record Outcome(int status, String output) {
  String success(String place) {
    assertThat(status).withFailMessage("%s failed:%n%s", place, output).isZero();
    return output;
  }
}
