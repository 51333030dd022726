/** Failures whose message is written for the user: it names the place and the cause. */
@NullMarked
package io.cairn.error;

import org.jspecify.annotations.NullMarked;
