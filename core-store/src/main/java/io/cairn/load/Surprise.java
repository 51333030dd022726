package io.cairn.load;

/**
 * A record has a field or a type that the sample did not show, so the load must be planned anew.
 */
final class Surprise extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Surprise() {
    super(null, null, false, false);
  }
}
