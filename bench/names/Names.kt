// Prints what kotlinc makes of each expression in the Kotlin files of a folder. See __init__.py.
// Only its first front end can be asked that from outside.
@file:Suppress("DEPRECATION", "DEPRECATION_ERROR", "OPT_IN_USAGE_ERROR")

import com.intellij.openapi.util.Disposer
import com.intellij.psi.PsiElement
import com.intellij.psi.util.PsiTreeUtil
import java.io.File
import org.jetbrains.kotlin.cli.common.config.addKotlinSourceRoot
import org.jetbrains.kotlin.cli.common.messages.MessageCollector
import org.jetbrains.kotlin.cli.jvm.compiler.*
import org.jetbrains.kotlin.cli.jvm.config.addJvmClasspathRoot
import org.jetbrains.kotlin.config.*
import org.jetbrains.kotlin.descriptors.*
import org.jetbrains.kotlin.lexer.KtTokens
import org.jetbrains.kotlin.psi.*
import org.jetbrains.kotlin.psi.psiUtil.*
import org.jetbrains.kotlin.resolve.*
import org.jetbrains.kotlin.resolve.calls.model.VariableAsFunctionResolvedCall
import org.jetbrains.kotlin.resolve.calls.util.getResolvedCall
import org.jetbrains.kotlin.types.isError

lateinit var folder: File

fun main(args: Array<String>) {
    folder = File(args[0])
    val configuration = CompilerConfiguration().apply {
        put(CommonConfigurationKeys.MODULE_NAME, "subject")
        put(CommonConfigurationKeys.MESSAGE_COLLECTOR_KEY, MessageCollector.NONE)
        put(JVMConfigurationKeys.JDK_HOME, File(System.getProperty("java.home")))
        languageVersionSettings = LanguageVersionSettingsImpl(LanguageVersion.KOTLIN_1_9, ApiVersion.KOTLIN_1_9)
        addKotlinSourceRoot(folder.path)
        args.drop(1).forEach { addJvmClasspathRoot(File(it)) }
    }
    val environment = KotlinCoreEnvironment.createForProduction(
        Disposer.newDisposable(), configuration, EnvironmentConfigFiles.JVM_CONFIG_FILES,
    )
    val files = environment.getSourceFiles()
    val context = TopDownAnalyzerFacadeForJVM.analyzeFilesWithJavaIntegration(
        environment.project, files, NoScopeRecordCliBindingTrace(environment.project), configuration,
        environment::createPackagePartProvider,
    ).bindingContext
    System.out.bufferedWriter().use { output ->
        for (code in files.flatMap { PsiTreeUtil.findChildrenOfType(it, KtElement::class.java) }) {
            val columns = when (code) {
                is KtCallableDeclaration if code.nameIdentifier != null -> overridden(code, context)
                is KtUserType -> written(code, context)
                is KtExpression -> describe(code, context)
                else -> null
            }
            columns?.let { output.appendLine((listOf(path(code), code.endOffset) + it).joinToString("\t")) }
        }
    }
}

fun overridden(code: KtCallableDeclaration, context: BindingContext): List<Any>? {
    val member = context[BindingContext.DECLARATION_TO_DESCRIPTOR, code] as? CallableMemberDescriptor ?: return null
    if (member.valueParameters.any { it.type.isError }) return null
    val above = DescriptorUtils.getAllOverriddenDeclarations(member)
    if (above.isNotEmpty() != code.hasModifier(KtTokens.OVERRIDE_KEYWORD)) return null
    if (above.any { parent -> parent.valueParameters.any { it.type.isError } }) return null
    return listOf("member", above.joinToString(" ", transform = ::target), "")
}

fun written(code: KtUserType, context: BindingContext): List<Any>? {
    val named = context[BindingContext.REFERENCE_TARGET, code.referenceExpression] as? ClassifierDescriptor ?: return null
    val declaration = DescriptorToSourceUtils.getSourceFromDescriptor(named)
    if (named.defaultType.isError) return null
    return listOf(code.startOffset, declaration?.let { "${path(it)}:${it.textOffset}" } ?: "library", "")
}

fun describe(code: KtExpression, context: BindingContext): List<Any>? {
    val callee = (code as? KtCallExpression)?.calleeExpression ?: code
    val name = (callee as? KtNameReferenceExpression)?.getReferencedName()
    val call = code.getResolvedCall(context)?.let { (it as? VariableAsFunctionResolvedCall)?.variableCall ?: it }
    // kotlinc guesses where a type is missing.
    val inputs = call?.call?.valueArguments.orEmpty().mapNotNull { it.getArgumentExpression()?.let(context::getType) }
    // A variable has its declared type here, whatever it was tested for.
    val type = (call?.resultingDescriptor as? VariableDescriptor)?.type?.takeIf { code is KtNameReferenceExpression }
        ?: context.getType(code.getQualifiedExpressionForSelector() ?: code)
    val expected = call?.resultingDescriptor?.run { valueParameters + listOfNotNull(extensionReceiverParameter) }
    val types = inputs + expected.orEmpty().map { it.type }
    if (type == null || type.isError || types.any { it.isError } || call?.status?.isSuccess == false) return null
    val target = call?.resultingDescriptor?.takeIf { name != null }?.let(::target).orEmpty()
    val kind = (type.constructor.declarationDescriptor as? ClassDescriptor)?.name?.takeIf { !it.isSpecial }
    return listOf(name ?: code.startOffset, target, kind ?: "")
}

fun target(descriptor: CallableDescriptor): String {
    val declared = (descriptor as? ImportedFromObjectCallableDescriptor<*>)?.callableFromObject ?: descriptor
    val member = declared as? CallableMemberDescriptor
    val places = DescriptorToSourceUtils.getEffectiveReferencedDescriptors(declared)
        .mapNotNull { DescriptorToSourceUtils.getSourceFromDescriptor(it) as? KtNamedDeclaration }
    return when {
        member == null && places.isEmpty() || member?.kind == CallableMemberDescriptor.Kind.SYNTHESIZED -> ""
        places.isEmpty() -> if (member?.kind == CallableMemberDescriptor.Kind.DELEGATION) "" else "library"
        else -> places.joinToString(" ") { "${path(it)}:${it.textOffset}" }
    }
}

fun path(code: PsiElement) = File(code.containingFile.virtualFile.path).relativeTo(folder).path
