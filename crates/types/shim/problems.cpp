// Gives each of Luau's errors its name and its text.
#include "problems.h"

#include "Luau/ToString.h"

namespace conductor
{
namespace
{

// Luau numbers its errors by their place in a list that changes, so baselines keep these names.
const char* kindOf(const Luau::TypeError& error)
{
#define KIND(Name) \
    if (Luau::get<Luau::Name>(error)) \
        return #Name;

    KIND(AmbiguousFunctionCall) KIND(BuiltInTypeFunctionError) KIND(CannotAssignToNever) KIND(CannotCallNonFunction)
    KIND(CannotCheckDynamicStringFormatCalls) KIND(CannotCompareUnrelatedTypes) KIND(CannotExtendTable)
    KIND(CannotInferBinaryOperation) KIND(CheckedFunctionCallError) KIND(CheckedFunctionIncorrectArgs)
    KIND(CodeTooComplex) KIND(ConstraintSolvingIncompleteError) KIND(CountMismatch) KIND(DeprecatedApiUsed)
    KIND(DuplicateGenericParameter) KIND(DuplicateTypeDefinition) KIND(DynamicPropertyLookupOnExternTypesUnsafe)
    KIND(ExplicitFunctionAnnotationRecommended) KIND(ExtraInformation) KIND(FunctionDoesNotTakeSelf)
    KIND(FunctionExitsWithoutReturning) KIND(FunctionRequiresSelf) KIND(GenericBoundsMismatch) KIND(GenericError)
    KIND(GenericTypeCountMismatch) KIND(GenericTypePackCountMismatch) KIND(IllegalRequire)
    KIND(IncorrectGenericParameterCount) KIND(InstantiateGenericsOnNonFunction) KIND(InternalError)
    KIND(MissingProperties) KIND(MissingUnionProperty) KIND(ModuleHasCyclicDependency)
    KIND(MultipleNonviableOverloads) KIND(NonStrictFunctionDefinitionError) KIND(NormalizationTooComplex)
    KIND(NotATable) KIND(OccursCheckFailed) KIND(OnlyTablesCanHaveMethods) KIND(OptionalValueAccess)
    KIND(PackWhereClauseNeeded) KIND(PropertyAccessViolation) KIND(RecursiveRestraintViolation)
    KIND(ReservedIdentifier) KIND(SwappedGenericTypeParameter) KIND(SyntaxError)
    KIND(TypeInstantiationCountMismatch) KIND(TypeMismatch) KIND(TypePackMismatch) KIND(TypesAreUnrelated)
    KIND(UnappliedTypeFunction) KIND(UnexpectedArrayLikeTableItem) KIND(UnexpectedTypeInSubtyping)
    KIND(UnexpectedTypePackInSubtyping) KIND(UnificationTooComplex) KIND(UninhabitedTypeFunction)
    KIND(UninhabitedTypePackFunction) KIND(UnknownPropButFoundLikeProp) KIND(UnknownProperty) KIND(UnknownRequire)
    KIND(UnknownSymbol) KIND(UserDefinedTypeFunctionError) KIND(WhereClauseNeeded)

#undef KIND
    return "GenericError";
}

} // namespace

void reportError(const Reporter& reporter, const Luau::TypeError& error)
{
    reporter.report(kindOf(error), error.location, Luau::toString(error));
}

} // namespace conductor
