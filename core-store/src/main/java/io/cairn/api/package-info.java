/** The values that programs hand to a {@code Table}, and get back from it. */
@NullMarked
package io.cairn.api;

import org.jspecify.annotations.NullMarked;
