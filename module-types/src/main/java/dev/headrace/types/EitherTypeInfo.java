package dev.headrace.types;

import java.util.List;

/** An {@link Either}. */
public final class EitherTypeInfo<L, R> extends SealedTypeInfo<Either<L, R>> {
    private static final long serialVersionUID = 1L;

    @SuppressWarnings("unchecked")
    public EitherTypeInfo(TypeInformation<L> left, TypeInformation<R> right) {
        super((Class<Either<L, R>>) (Class<?>) Either.class, List.of(left, right));
    }

    @SuppressWarnings("unchecked")
    public TypeInformation<L> getLeftType() {
        return (TypeInformation<L>) getTypeArguments().get(0);
    }

    @SuppressWarnings("unchecked")
    public TypeInformation<R> getRightType() {
        return (TypeInformation<R>) getTypeArguments().get(1);
    }
}
