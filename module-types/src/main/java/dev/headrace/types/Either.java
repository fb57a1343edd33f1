package dev.headrace.types;

import java.io.Serializable;

/** A value of one of two types. */
public sealed interface Either<L, R> extends Serializable {
    static <L, R> Either<L, R> Left(L value) {
        return new Left<>(value);
    }

    static <L, R> Either<L, R> Right(R value) {
        return new Right<>(value);
    }

    /** The value of a {@link Left}. A {@link Right} throws {@link IllegalStateException}. */
    default L left() {
        throw new IllegalStateException(this + " has no left value; ask isLeft() first.");
    }

    /** The value of a {@link Right}. A {@link Left} throws {@link IllegalStateException}. */
    default R right() {
        throw new IllegalStateException(this + " has no right value; ask isRight() first.");
    }

    default boolean isLeft() {
        return this instanceof Left;
    }

    default boolean isRight() {
        return this instanceof Right;
    }

    /** A value of the first type. */
    record Left<L, R>(@Override L left) implements Either<L, R> {
        public static <L, R> Left<L, R> of(L value) {
            return new Left<>(value);
        }

        @Override
        public String toString() {
            return "Left(" + left + ")";
        }
    }

    /** A value of the second type. */
    record Right<L, R>(@Override R right) implements Either<L, R> {
        public static <L, R> Right<L, R> of(R value) {
            return new Right<>(value);
        }

        @Override
        public String toString() {
            return "Right(" + right + ")";
        }
    }
}
